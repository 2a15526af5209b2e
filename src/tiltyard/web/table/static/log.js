// The log, with every die drawn.
import { address, ask, isGM, open, state } from "./store.js";
import { computed, shallowRef, watch } from "./vue.js";

// The server sends this many of the latest lines.
const RECENT = 60;
const LATEST = 5;

const Line = {
  props: ["text", "kind", "rule", "roll"],
  setup(props) {
    // Every second part is what stood in square brackets: the faces. A typed sum has none.
    const parts = computed(() => (props.kind === "roll" ? props.text.split(/\[(?!total )([^\]]*\d[^\]]*)\]/) : [props.text]));
    return { parts, open, isGM };
  },
  template: `
    <li :class="kind">
      <span class="text"><template v-for="(part, number) in parts">
        <template v-if="number % 2"><span v-for="face in part.split(/[ ,]+/)" class="die" :class="{ dropped: face.startsWith('(') }">{{ face.replace(/[()]/g, "") }}</span></template>
        <template v-else>{{ part }}</template>
      </template></span>
      <button v-if="roll && isGM" class="rule" title="Change this roll" @click="open('Roll', { roll, text })">#{{ roll }}</button>
      <button v-if="rule" class="rule" title="Read the rule" @click="open('Rule', { id: rule })">{{ rule }}</button>
    </li>`,
};

// On a narrow screen the log is far below, so its last lines stand by the prompt.
export const Latest = {
  components: { Line },
  setup: () => ({ lines: computed(() => state.value.log.slice(-LATEST)) }),
  template: `
    <ol v-if="lines.length" class="latest ty-card" aria-label="What just happened">
      <Line v-for="line in lines" :text="line.text" :kind="line.kind" />
    </ol>`,
};

export const Log = {
  components: { Line },
  setup() {
    const whole = shallowRef(null);
    const recent = computed(() => state.value.log);
    watch(recent, () => (whole.value = null));
    // Keyed by content, so that a new line does not redraw those before it.
    const lines = computed(() => {
      const seen = new Map();
      return (whole.value ?? recent.value).map((line) => {
        seen.set(line.text, (seen.get(line.text) ?? 0) + 1);
        return { ...line, key: `${seen.get(line.text)} ${line.text}` };
      });
    });
    const hasMore = computed(() => !whole.value && recent.value.length >= RECENT);
    const showAll = async () => (whole.value = await ask("/log"));
    return { lines, hasMore, showAll, address };
  },
  template: `
    <section class="log ty-card" aria-label="Log">
      <header><h2 class="ty-eyebrow">Log</h2><a class="ty-button quiet" :href="address('/log.md')"><Icon name="download" />Markdown</a></header>
      <div class="scroll" tabindex="0"><ol role="log">
        <li v-if="hasMore"><button class="ty-button quiet" @click="showAll">Show it all</button></li>
        <li v-if="!lines.length" class="ty-muted">Every roll will show here, with its dice and its sums.</li>
        <Line v-for="line in lines" :key="line.key" :text="line.text" :kind="line.kind" :rule="line.rule" :roll="line.roll" />
      </ol></div>
    </section>`,
};
