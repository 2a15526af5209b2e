// What the GM can do to the selected fighters, all at once.
import { ask, control, edit, fighters, open, page, retake, sentence, state } from "./store.js";
import { computed, reactive, shallowRef, watch } from "./vue.js";

export const Tools = {
  setup() {
    const powers = shallowRef(null);
    const effects = shallowRef([]);
    const form = reactive({ amount: "", texts: {}, condition: "", turns: "", after: "", hex: "", to: "", band: "close" });
    ask("/powers").then((found) => (powers.value = found));
    const first = computed(() => page.selected[0]);
    watch([first, () => state.value.revision], async () => {
      if (first.value) effects.value = (await ask(`/sheet?fighter=${encodeURIComponent(first.value)}`))?.effects ?? [];
    }, { immediate: true });

    const apply = (name, given) => edit(name, page.selected, given);
    const taking = (kind) => powers.value.commands.filter(({ takes }) => takes === kind);
    const all = (field) => page.selected.every((name) => fighters.value.get(name)[field]);
    const others = computed(() => state.value.fighters.map(({ name }) => name).filter((name) => !page.selected.includes(name)));
    const inflict = () => apply("condition", { name: form.condition, known_only: false, ...(form.turns !== "" && { turns: form.turns }) });
    return { powers, effects, form, page, state, others, apply, taking, all, inflict, sentence, control, retake, open };
  },
  template: `
    <section class="tools ty-card" aria-label="Selected fighters">
      <header>
        <h2 class="ty-heading">{{ page.selected.length > 4 ? page.selected.length + " fighters" : page.selected.join(", ") }}</h2>
        <button class="ty-button quiet" @click="page.selected = state.fighters.map((it) => it.name)">Select all</button>
        <button class="ty-button quiet" @click="page.selected = []">Done <kbd>Esc</kbd></button>
      </header>
      <div v-if="powers" class="groups">
        <span class="ty-eyebrow">Rules</span>
        <div class="row commands">
          <form v-if="taking('number').length" class="joined" @submit.prevent>
            <input class="amount" v-model.trim="form.amount" aria-label="Amount" placeholder="7 or 2d6" />
            <button v-for="it in taking('number')" class="ty-button" :title="it.help" @click="apply('command', { name: it.name, argument: form.amount })">{{ sentence(it.name) }}</button>
          </form>
          <form v-for="it in taking('text')" class="joined" @submit.prevent="apply('command', { name: it.name, argument: form.texts[it.name] })">
            <input v-model="form.texts[it.name]" :list="'examples-' + it.name" :aria-label="it.help" :placeholder="it.examples[0] && 'e.g. ' + it.examples[0]" />
            <datalist :id="'examples-' + it.name"><option v-for="example in it.examples" :value="example" /></datalist>
            <button class="ty-button" :title="it.help">{{ sentence(it.name) }}</button>
          </form>
          <div class="row">
            <button v-for="it in taking('nothing')" class="ty-button" :title="it.help" @click="apply('command', { name: it.name })">{{ sentence(it.name) }}</button>
          </div>
        </div>
        <details class="explained">
          <summary>What these do</summary>
          <p v-for="it in powers.commands"><strong>{{ sentence(it.name) }}:</strong> {{ it.help }}</p>
        </details>
        <span class="ty-eyebrow">Condition</span>
        <form class="row" @submit.prevent="inflict">
          <input v-model="form.condition" list="conditions" aria-label="Condition" placeholder="Pick, or any label" required />
          <datalist id="conditions"><option v-for="name in powers.conditions" :value="name" /></datalist>
          <input class="amount" v-model.trim="form.turns" aria-label="Turns" placeholder="Turns" />
          <button class="ty-button">Put on</button>
          <button type="button" class="ty-button" :disabled="!form.condition" @click="apply('cure', { name: form.condition })">Take off</button>
          <button v-for="name in effects" type="button" class="ty-button quiet" :aria-label="'Take off ' + name" @click="apply('cure', { name })">{{ sentence(name) }}<Icon name="close" /></button>
        </form>
        <span class="ty-eyebrow">Control</span>
        <div class="row">
          <button class="ty-button" :aria-pressed="all('tactics')" @click="control(page.selected, { tactics: !all('tactics') })">Tactics play</button>
          <button class="ty-button" :aria-pressed="all('typed_dice')" @click="control(page.selected, { typed: !all('typed_dice') })">Real dice</button>
          <button class="ty-button" :aria-pressed="all('hidden')" @click="apply('set', { path: 'hidden', value: !all('hidden') })">Hidden</button>
          <template v-if="state.game.windows">
            <button class="ty-button" :aria-pressed="all('hand')" title="Ask at the next chance to step in" @click="control(page.selected, { hands: !all('hand') })">Hand up</button>
            <button class="ty-button" title="Go back to the last chance to step in" @click="retake('/rewind', { fighters: page.selected })">Rewind</button>
          </template>
          <button class="ty-button" @click="open('Sheet')">Edit sheet…</button>
          <button class="ty-button" @click="apply('remove')">Remove</button>
        </div>
        <span class="ty-eyebrow">Order</span>
        <div class="row">
          <button class="ty-button" @click="apply('order')">Go first</button>
          <button v-if="page.selected.length > 1" class="ty-button" @click="apply('together')">Act together</button>
          <button class="ty-button" @click="apply('delay', { after: form.after || null })">Go after</button>
          <select v-model="form.after" aria-label="Go after whom"><option value="">the next to act</option><option v-for="name in others" :value="name">{{ name }}</option></select>
        </div>
        <template v-if="state.map && page.selected.length === 1">
          <span class="ty-eyebrow">Place</span>
          <form class="row" @submit.prevent="apply('put', { hex: form.hex })">
            <input v-model="form.hex" aria-label="Hex to put on" placeholder="column,row" required /><button class="ty-button">Put there</button>
            <small class="ty-muted">or drag the token</small>
          </form>
        </template>
        <template v-if="state.ranges">
          <span class="ty-eyebrow">Range</span>
          <form class="row" @submit.prevent="apply('range', { to: [form.to], band: form.band })">
            <select v-model="form.band" aria-label="Band"><option v-for="band in powers.bands" :value="band">{{ sentence(band) }}</option></select> to
            <select v-model="form.to" aria-label="Range to" required><option v-for="name in state.ranges.places.filter((it) => !page.selected.includes(it))" :value="name">{{ name }}</option></select>
            <button class="ty-button">Set range</button>
          </form>
        </template>
      </div>
    </section>`,
};
