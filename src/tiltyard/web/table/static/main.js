// The fight page, for the GM, a player or a shared screen.
import { Board } from "./board.js";
import { NextFight, Players, Reinforce } from "./company.js";
import { Briefing, Dice, Drop, Finish, Keys, Note, Roll, Rule, Rulings, Sheet } from "./dialogs.js";
import { Forecast } from "./forecast.js";
import { onClick, onKey } from "./keys.js";
import { Latest, Log } from "./log.js";
import { Prompt } from "./prompt.js";
import { Roster } from "./roster.js";
import { address, change, close, connect, control, edit, isGM, open, page, state } from "./store.js";
import { Tools } from "./tools.js";
import { computed, createApp, onMounted, ref, watch, watchEffect } from "./vue.js";

const DIALOGS = { Briefing, Dice, Drop, Finish, Keys, NextFight, Note, Players, Reinforce, Roll, Rule, Rulings, Sheet };

const Icon = { props: ["name"], template: `<span class="material-icons" aria-hidden="true">{{ name }}</span>` };

const Toast = {
  setup: () => ({ page }),
  template: `<p v-if="page.toast" class="toast" :class="{ bad: page.toast.bad }" role="alert" @click="page.toast = null">{{ page.toast.text }}</p>`,
};

const Dialog = {
  components: { Toast },
  setup() {
    const element = ref(null);
    onMounted(() => element.value.showModal());
    return { element, close, body: DIALOGS[page.dialog.name], about: page.dialog.about };
  },
  template: `
    <dialog ref="element" :class="{ wide: body.wide }" :aria-label="body.title" @close="close" @mousedown.self="close">
      <div class="inside">
        <header><h2 class="ty-heading">{{ body.title }}</h2><button class="ty-button quiet" aria-label="Close" @click="close"><Icon name="close" /></button></header>
        <component :is="body" v-bind="about" />
      </div>
      <Toast />
    </dialog>`,
};

const Menu = {
  setup() {
    const party = computed(() => state.value.fighters.filter(({ player }) => player));
    const typesDice = computed(() => party.value.every(({ typed_dice }) => typed_dice));
    const switchDice = () => control(party.value.map(({ name }) => name), { typed: !typesDice.value });
    return { state, party, typesDice, switchDice, open, edit, address };
  },
  template: `
    <button class="ty-button" popovertarget="menu" aria-label="Fight menu"><Icon name="menu" /><span class="wide-only">Fight</span></button>
    <nav id="menu" class="menu" popover @click="$event.currentTarget.hidePopover()">
      <button @click="open('Reinforce')"><Icon name="group_add" />Reinforcements…</button>
      <button v-if="party.length" @click="switchDice"><Icon name="casino" />{{ typesDice ? "Roll the players' dice for them" : "Players roll real dice" }}</button>
      <button @click="edit('initiative')"><Icon name="shuffle" />Decide the order anew</button>
      <button @click="open('Rulings')"><Icon name="gavel" />Rulings…</button>
      <button @click="open('Dice')"><Icon name="casino" />Roll dice…</button>
      <button @click="open('Note')"><Icon name="edit_note" />Write in the log…</button>
      <button v-if="!state.over" @click="open('Finish')"><Icon name="flag" />End the fight…</button>
      <button @click="open('NextFight')"><Icon name="east" />Take the party to the next fight…</button>
      <hr />
      <button @click="open('Briefing')"><Icon name="auto_stories" />About this encounter</button>
      <a :href="'/lab?fight=' + state.id"><Icon name="science" />Study it in the lab</a>
      <a :href="address('/save')"><Icon name="download" />Download the save</a>
      <a v-if="party.length" :href="address('/party.toml')"><Icon name="download" />Download the party</a>
      <button @click="open('Keys')"><Icon name="keyboard" />Keys and commands</button>
    </nav>`,
};

const App = {
  components: { Board, Dialog, Forecast, Latest, Log, Menu, Prompt, Roster, Toast, Tools },
  setup() {
    const isCalled = computed(() => state.value?.role === "player" && Boolean(state.value.prompt));
    watchEffect(() => (document.title = state.value ? `${isCalled.value ? "Your move · " : ""}${state.value.title} · Tiltyard` : "Tiltyard"));
    watch(isCalled, (now) => {
      if (!now) return;
      scrollTo({ top: 0, behavior: "smooth" });
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    });
    const narrow = matchMedia("(max-width: 940px)");
    const isNarrow = ref(narrow.matches);
    narrow.onchange = () => (isNarrow.value = narrow.matches);
    return { state, page, isGM, isNarrow, change, open };
  },
  template: `
    <main v-if="page.gone || !state" class="ty-notice"><img src="/static/mark.svg" alt="" /><p>{{ page.gone || "Setting the table…" }}</p></main>
    <template v-else>
      <header class="ty-header fight">
        <a v-if="isGM" class="ty-brand" href="/" aria-label="Home"><span class="wide-only">Tiltyard</span></a>
        <span v-else class="ty-brand"><span class="wide-only">Tiltyard</span></span>
        <h1>{{ state.title }}</h1>
        <span class="ty-muted wide-only game">{{ state.game.title }}</span>
        <span class="round">{{ state.over ? "Over" : state.round ? "Round " + state.round : "Opening" }}</span>
        <template v-if="isGM">
          <button class="ty-button quiet" aria-label="Undo" :title="'Undo ' + (state.undo ?? '') + ' (U)'" :disabled="state.undo === null" @click="change('/undo')"><Icon name="undo" /></button>
          <button class="ty-button quiet" aria-label="Redo" title="Redo (Shift U)" :disabled="!state.redo" @click="change('/redo')"><Icon name="redo" /></button>
          <button class="ty-button" aria-label="Players" @click="open('Players')"><Icon name="qr_code_2" /><span class="wide-only">Players</span></button>
          <Menu />
        </template>
        <button v-else class="ty-button quiet wide-only" aria-label="Keys" @click="open('Keys')"><Icon name="keyboard" /></button>
        <button class="ty-button quiet ty-theme" aria-label="Light or dark" />
      </header>
      <p v-if="!page.online" class="offline" role="status">The connection is lost. The fight is saved, and this page will catch up.</p>
      <main class="table" :class="[state.role, { mapped: state.map }]" :data-revision="state.revision">
        <div class="side"><Prompt /><Latest v-if="isNarrow" /><Forecast v-if="isGM" /></div>
        <Roster />
        <Board />
        <div class="lower"><Tools v-if="page.selected.length" /><Log /></div>
      </main>
      <Dialog v-if="page.dialog" :key="page.dialog.name" /><Toast v-else />
    </template>`,
};

const app = createApp(App).component("Icon", Icon);
app.config.errorHandler = (error) => reportError(error);
app.mount("#app");
addEventListener("keydown", onKey);
addEventListener("click", onClick, { capture: true });
connect();
