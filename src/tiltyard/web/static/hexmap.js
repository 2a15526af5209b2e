// The hex map, for the fight page and the editor. Odd rows sit half a hex to the right.
import { initials, teamColor, teamShape } from "/static/emblems.js";

const RADIUS = 24;
const WIDE = Math.sqrt(3) * RADIUS;
const TALL = 1.5 * RADIUS;
const MARGIN = 14;
const DRAG_PIXELS = 7;
const TERRAIN = { ".": "ground", "#": "wall", "~": "water", "^": "cliff", _: "gap", "=": "low roof" };
// Terrain is told apart by a mark as well as a color.
const MARKS = {
  "#": "m-11-5h22m-22 10h22m-11-10v10m-6-17v7m12 10v7",
  "~": "m-10-3q3.3-4 6.7 0t6.7 0t6.7 0m-20 8q3.3-4 6.7 0t6.7 0t6.7 0",
  "^": "m-11 6l7-12l6 9l3-5l6 8",
  _: "m-7-7l14 14m0-14l-14 14",
  "=": "m-10 1l10-8l10 8m-17 5h14",
};
const OUTLINE = `m0 ${-RADIUS}l${WIDE / 2} ${RADIUS / 2}v${RADIUS}l${-WIDE / 2} ${RADIUS / 2}l${-WIDE / 2} ${-RADIUS / 2}v${-RADIUS}z`;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const center = ([column, row]) => [WIDE * (column + (row & 1) / 2), TALL * row];
const drawn = (hexes, shape = OUTLINE) => hexes.map((at) => `M${center(at).map((n) => n.toFixed(1))}${shape}`).join("");
const parsed = (name) => name.split(",").map(Number);

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "/static/hexmap.css" }));

const Token = {
  props: ["name", "team", "x", "y", "down", "unseen", "active", "selected", "aimed", "share", "badge"],
  setup: () => ({ initials, teamColor, teamShape }),
  template: `
    <g class="token" :class="{ down, unseen }" :data-name="name" :transform="'translate(' + x + ' ' + y + ')'">
      <title>{{ name }}</title>
      <circle v-if="active || selected || aimed" r="20.5" :class="aimed ? 'aimed' : selected ? 'selected' : 'active'" />
      <path class="body" :d="teamShape(team)" :fill="teamColor(team)" />
      <text y="4.5">{{ initials(name) }}</text>
      <path v-if="down" class="cross" d="M-11-11l22 22m0-22l-22 22" />
      <template v-else-if="share < 1">
        <path class="gauge" d="M-11 17h22" /><path class="gauge left" :d="'M-11 17h' + 22 * share" />
      </template>
      <g v-if="badge" class="badge">
        <rect :x="-4 - 2.6 * badge.length" y="-27" :width="8 + 5.2 * badge.length" height="13" rx="6.5" />
        <text y="-17.3">{{ badge }}</text>
      </g>
    </g>`,
};

export default {
  components: { Token },
  props: {
    rows: Array,
    tokens: { type: Array, default: () => [] },
    image: String,
    painting: Boolean,
    // True for every token, or the names of those that can be dragged.
    movable: [Boolean, Array],
    selected: { type: Array, default: () => [] },
    // The cost of each hex in reach, by "column,row".
    reach: Object,
    area: Array,
  },
  emits: ["hex", "paint", "place", "token", "point"],
  data: () => ({ zoom: 1, shift: [0, 0], cursor: null, dragged: null, stroke: [], drawn, center }),
  created() {
    this.pointers = new Map();
  },
  computed: {
    size() {
      return [WIDE * (this.rows[0].length + 0.5), TALL * this.rows.length + RADIUS / 2];
    },
    corner: () => [-WIDE / 2, -RADIUS],
    box() {
      const spans = this.size.map((side) => (side + 2 * MARGIN) / this.zoom);
      return [...spans.map((span, axis) => this.corner[axis] + (this.size[axis] - span) / 2 + this.shift[axis]), ...spans];
    },
    layers() {
      const hexes = {};
      this.rows.forEach((line, row) => [...line].forEach((sign, column) => (hexes[sign] ??= []).push([column, row])));
      return Object.keys(TERRAIN).filter((sign) => hexes[sign]).map((sign) => ({
        kind: TERRAIN[sign].split(" ").at(-1),
        hexes: drawn(hexes[sign]),
        marks: MARKS[sign] ? drawn(hexes[sign], MARKS[sign]) : "",
      }));
    },
    reachable() {
      return drawn(Object.keys(this.reach ?? {}).map(parsed));
    },
    covered() {
      return drawn((this.area ?? []).map(parsed));
    },
    placed() {
      const here = this.tokens.filter((token) => token.at);
      return [...here.filter((token) => token.down), ...here.filter((token) => !token.down)].map(({ at, ...token }) => {
        const [x, y] = this.dragged?.name === token.name ? this.dragged.point : center(at);
        return { ...token, x, y, selected: this.selected.includes(token.name) };
      });
    },
    caption() {
      if (!this.cursor || !this.rows[this.cursor[1]]) return "";
      const cost = this.reach?.[this.cursor];
      const terrain = TERRAIN[this.rows[this.cursor[1]][this.cursor[0]]];
      return [`${this.cursor}`, this.tokenAt(this.cursor)?.name, terrain, cost && `costs ${cost}`].filter(Boolean).join(" · ");
    },
  },
  methods: {
    pointOf(event) {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.$refs.svg.getScreenCTM().inverse());
      return [x, y];
    },
    hexAt([x, y]) {
      const away = (at) => Math.hypot(center(at)[0] - x, center(at)[1] - y);
      const rows = [Math.floor(y / TALL), Math.ceil(y / TALL)];
      const [nearest] = rows.map((row) => [Math.round(x / WIDE - (row & 1) / 2), row]).sort((a, b) => away(a) - away(b));
      return this.rows[nearest[1]]?.[nearest[0]] ? nearest.map(Math.abs) : null;
    },
    tokenAt(at) {
      const there = this.tokens.filter((token) => at && `${token.at}` === `${at}`);
      return there.find((token) => !token.down) ?? there[0];
    },
    pointAt(at) {
      if (`${at}` === `${this.cursor}`) return;
      this.cursor = at;
      if (at) this.$emit("point", { at });
    },
    pan(by) {
      this.shift = by.map((step, axis) => Math.max(-this.size[axis] / 2, Math.min(this.size[axis] / 2, this.shift[axis] + step)));
    },
    zoomBy(factor, about) {
      const before = this.zoom;
      const middle = [0, 1].map((axis) => this.box[axis] + this.box[axis + 2] / 2);
      this.zoom = Math.max(1, Math.min(Math.max(2, Math.max(...this.size) / (4 * WIDE)), before * factor));
      if (this.zoom === 1) this.shift = [0, 0];
      else if (about) this.pan(about.map((value, axis) => (value - middle[axis]) * (1 - before / this.zoom)));
    },
    press(event) {
      this.$refs.svg.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, event);
      const at = this.hexAt(this.pointOf(event));
      const name = this.tokenAt(at)?.name;
      const canMove = name && (this.movable === true || this.movable?.includes?.(name));
      const isFirst = this.pointers.size === 1 && event.button === 0;
      const kind = !isFirst ? "pan" : this.painting ? "paint" : canMove ? "drag" : "pan";
      this.gesture = { kind, name, start: event, moved: !isFirst };
      this.stroke = kind === "paint" && at ? [at] : [];
      this.dragged = null;
    },
    slide(event) {
      const point = this.pointOf(event);
      const last = this.pointers.get(event.pointerId);
      this.pointAt(this.hexAt(point));
      if (!last) return;
      const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      const other = [...this.pointers.values()].find((pointer) => pointer !== last);
      const gesture = this.gesture;
      const from = this.pointOf(last);
      this.pointers.set(event.pointerId, event);
      gesture.moved ||= apart(event, gesture.start) > DRAG_PIXELS;
      if (other) this.zoomBy(apart(event, other) / (apart(last, other) || 1), this.pointOf(other));
      else if (gesture.kind === "paint") this.paintAlong(from, point);
      else if (gesture.moved && gesture.kind === "drag") this.dragged = { name: gesture.name, point };
      else if (gesture.moved) this.pan([from[0] - point[0], from[1] - point[1]]);
    },
    paintAlong(from, to) {
      const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / (RADIUS / 2));
      for (let step = 1; step <= steps; step++) {
        const at = this.hexAt(from.map((start, axis) => start + ((to[axis] - start) * step) / steps));
        if (at && !this.stroke.some((done) => `${done}` === `${at}`)) this.stroke.push(at);
      }
    },
    release(event) {
      if (!this.pointers.delete(event.pointerId)) return;
      const at = event.type === "pointerup" && this.hexAt(this.pointOf(event));
      if (this.stroke.length) this.$emit("paint", { hexes: this.stroke });
      else if (this.dragged && at && this.tokenAt(at)?.name !== this.dragged.name) this.$emit("place", { name: this.dragged.name, at });
      this.stroke = [];
      this.dragged = null;
    },
    click(event) {
      // The second half of a double click must not answer the next prompt.
      if (!this.painting && !this.gesture?.moved && event.detail < 2) this.choose(this.hexAt(this.pointOf(event)), event);
    },
    choose(at, event) {
      const token = this.tokenAt(at);
      if (!at) return;
      if (this.painting) this.$emit("paint", { hexes: [at] });
      else if (token && !(at in (this.reach ?? {}) && token.down)) this.$emit("token", { name: token.name, at, adding: event.shiftKey });
      else this.$emit("hex", { at });
    },
    key(event) {
      if (event.key in ARROWS) {
        const from = this.cursor ?? this.tokens.find((token) => token.active)?.at ?? [0, 0];
        const to = from.map((value, axis) => value + ARROWS[event.key][axis]);
        this.pointAt(this.rows[to[1]]?.[to[0]] ? to : from);
        if (this.zoom > 1) this.pan(center(this.cursor).map((value, axis) => value - this.box[axis] - this.box[axis + 2] / 2));
      } else if (event.key === "Enter" && !event.repeat) this.choose(this.cursor, event);
      else if ("+=-".includes(event.key) && !(event.ctrlKey || event.metaKey)) this.zoomBy(event.key === "-" ? 1 / 1.4 : 1.4);
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
    focus() {
      this.cursor = this.tokens.find((token) => token.active)?.at ?? this.cursor;
      this.$refs.svg.focus();
    },
  },
  template: `
    <div class="hexmap" :class="{ pictured: image, painting }">
      <div class="terrain"><svg :viewBox="box.join(' ')" aria-hidden="true">
        <image v-if="image" :href="image" :x="corner[0]" :y="corner[1]" :width="size[0]" :height="size[1]" preserveAspectRatio="none" />
        <g v-for="layer in layers" :key="layer.kind" :class="layer.kind">
          <path class="hexes" :d="layer.hexes" /><path class="marks" :d="layer.marks" />
        </g>
      </svg></div>
      <svg ref="svg" :viewBox="box.join(' ')" tabindex="0" role="application"
           aria-label="Map. Arrow keys move the cursor, Enter picks a hex, plus and minus zoom."
           @pointerdown="press" @pointermove="slide" @pointerup="release" @pointercancel="release"
           @pointerleave="cursor = null" @click="click" @keydown="key" @mousedown.prevent
           @wheel.prevent="zoomBy(Math.exp(-$event.deltaY / 500), pointOf($event))">
        <path class="reach" :d="reachable" /><path class="area" :d="covered + drawn(stroke)" />
        <path v-if="cursor" class="cursor" :d="drawn([cursor])" />
        <Token v-for="token in placed" :key="token.name" v-bind="token" />
      </svg>
      <output class="caption" v-show="caption">{{ caption }}</output>
      <div class="zoom">
        <button type="button" aria-label="Zoom in" @click="zoomBy(1.4)">+</button>
        <button type="button" aria-label="Zoom out" @click="zoomBy(1 / 1.4)">−</button>
        <button type="button" aria-label="Show the whole map" @click="zoomBy(0)">□</button>
      </div>
    </div>`,
};
