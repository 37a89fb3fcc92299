// The dialogs that add an actor and change one.

/** @import { Actor, JsonObject, Listing, Schema } from "./types.js" */
/** @import { Table } from "./table.js" */
import { button, byId, dialog, fill, footer, form, html, option, submit, toast } from "./dom.js";
import { controls, fieldsOf, objectOf } from "./form.js";
import { explain, words } from "./format.js";
import { clamp, distance, extent, snap } from "./grid.js";
import { unlinked } from "./players.js";

/**
 * The controls for what an actor has besides its sheet.
 * @param {Table} table
 * @param {JsonObject} actor
 */
function standing(table, actor) {
  /** @type {[string, Schema][]} */
  const anyones = [["side", { type: "string" }], ["initiative", { type: "integer" }], ["size", { type: "number", minimum: 0, description: "Its width in cells" }]];
  const { you, players = [] } = table.scene;
  if (!you.master) return controls(table.schemas, anyones, actor);
  const chosen = String(actor.owner ?? "");
  const owner = html("select", { name: "owner" }, option("", chosen, "The game master"),
    ...players.map((name) => option(name, chosen)), ...unlinked(table).map((name) => option(name, chosen, `${name} (has no link)`)));
  owner.addEventListener("change", () => (actor.owner = owner.value));
  return [...controls(table.schemas, anyones, actor), html("label", {}, "Owner", owner), ...controls(table.schemas, [["hidden", { type: "boolean" }]], actor)];
}

/**
 * @param {Table} table
 * @param {JsonObject} sheet
 * @param {() => void} changed
 */
const sheetControls = ({ schemas, game }, sheet, changed) => controls(schemas, fieldsOf(schemas, { $ref: game.schemas.caster }), sheet, changed);

/** @param {HTMLElement} box */
const folded = (box, title = "Sheet") => html("details", {}, html("summary", {}, title), box);

/**
 * The controls for what an actor answers without being asked.
 * @param {Table} table
 * @param {JsonObject} answers
 * @param {() => void} changed
 */
function answerControls({ game, schemas }, answers, changed) {
  /** @type {[string, Schema][]} */
  const fields = (game.choices ?? []).filter((c) => c.name !== "react").map(({ name, prompt, options }) => [name, { enum: options ?? [], description: prompt }]);
  fields.push(["react", { type: "string", description: 'The spells to react with, with commas between, or "no"' }]);
  const all = controls(schemas, fields, answers, changed);
  for (const blank of all.flatMap((control) => [...control.querySelectorAll("option[value='']")])) blank.textContent = "Ask";
  return html("div", { class: "form explained" }, ...all);
}

/**
 * Finds room for a token near the middle of the map.
 * @param {Table} table
 */
function emptyCell({ ground, scene }, size = 1) {
  const { width, height } = extent(ground);
  /** @param {number} i */
  const place = (i) => snap(ground, clamp(ground, { x: width / 2 + Math.sqrt(i / 3) * Math.cos(i), y: height / 2 + Math.sqrt(i / 3) * Math.sin(i) }, size / 2), size);
  for (let i = 0; i < 5000; i++) {
    const at = place(i);
    if (scene.actors.every((a) => !a.at || Math.max(Math.abs(a.at.x - at.x), Math.abs(a.at.y - at.y)) > (size + (a.size ?? 1)) / 2 - 0.2)) return at;
  }
  return place(0);
}

/**
 * Returns one template's sheet with the changes that were typed on another's.
 * @param {JsonObject} next
 * @param {JsonObject} before
 * @param {JsonObject} typed
 */
function carryOver(next, before, typed) {
  const sheet = structuredClone(next);
  for (const [key, value] of Object.entries(typed)) {
    if (JSON.stringify(value) === JSON.stringify(before[key])) continue;
    sheet[key] = value === objectOf(value) ? carryOver(objectOf(next[key]), objectOf(before[key]), value) : value;
  }
  return sheet;
}

/** @param {Table} table */
export async function addActor(table) {
  /** @type {Listing[]} */
  const templates = await table.client.ask("/sheets");
  const { master, player } = table.scene.you;
  /** @type {JsonObject} */
  const actor = { side: master ? "foes" : "party", owner: player };
  const menu = html("select", { name: "template" }, ...templates.map((t) => option(t.name)));
  const about = html("p", { class: "quiet" });
  const fields = html("div", { class: "form" });
  /** @type {JsonObject} What has been typed, over any template. */
  let typed = {};
  const pick = () => {
    const { data = {}, text = "" } = templates[menu.selectedIndex] ?? {};
    const sheet = carryOver(data, {}, typed);
    let seen = structuredClone(sheet);
    actor.sheet = sheet;
    about.textContent = text;
    fill(fields, ...sheetControls(table, sheet, () => {
      typed = carryOver(typed, seen, sheet);
      seen = structuredClone(sheet);
    }));
  };
  menu.addEventListener("change", pick);
  pick();
  /** The template's name, with a number if that is taken. */
  const usualName = () => {
    let name = menu.value;
    for (let n = 2; table.actor(name); n++) name = `${menu.value} ${n}`;
    return name;
  };
  const add = async () => {
    if (await table.command({ join: { ...actor, name: actor.name ?? usualName(), at: emptyCell(table, Number(actor.size) || 1) } })) box.close();
  };
  const box = dialog("Add an actor", form(add,
    html("div", { class: "form" }, ...controls(table.schemas, [["name", { type: "string" }]], actor), html("label", {}, "Template", menu), ...standing(table, actor)),
    about,
    folded(fields),
    footer(submit("Add"))));
}

/**
 * @param {Table} table
 * @param {Actor} actor
 */
export function editActor(table, actor) {
  const { name, state: { pools = [], conditions = [] } = {}, at } = actor;
  const { master } = table.scene.you;
  /**
   * @param {string} command
   * @param {object} fields
   */
  const send = async (command, fields) => {
    const news = await table.command({ [command]: { actor: name, ...fields } });
    if (news) box.close();
    return news;
  };
  const amount = html("input", { type: "number", name: "n", min: 1, required: true, placeholder: "–" });
  const pool = html("select", { name: "pool" }, option("", "", "Default"), ...pools.map((p) => option(p.name, "", words(p.name))));
  const type = html("input", { name: "type", autocomplete: "off", placeholder: "Such as fire" });
  const by = html("select", { name: "by" }, option("", "", "Nobody"), ...table.scene.actors.filter((a) => a.name !== name).map((a) => option(a.name)));
  const points = () => ({ n: amount.valueAsNumber, pool: pool.value });
  const hurt = () => send("damage", { ...points(), type: type.value, by: by.value, ask: byId("ask", HTMLInputElement).checked });
  const actions = (table.game.actions ?? []).map((a) => ({
    action: a.name, button: button(words(a.name), () => send("act", { action: a.name, n: a.noNumber ? 0 : Number(amount.value) }), { title: a.text }),
  }));
  // Some take a number, so one is left out only if it is refused both with one and without.
  void table.check(actions.flatMap(({ action }) => [0, 1].map((n) => ({ act: { actor: name, action, n } })))).then((refusals) => actions.forEach((a, i) => {
    const refusal = refusals[2 * i + 1] && refusals[2 * i];
    if (refusal) Object.assign(a.button, { disabled: true, title: explain(refusal) });
  }));
  const stranded = !at || distance(at, clamp(table.ground, at)) > 0;
  const box = dialog(name,
    form(hurt,
      html("div", { class: "form" }, html("label", {}, "Amount", amount), html("label", {}, "Pool", pool), html("label", {}, "Type of damage", type), html("label", {}, "Dealt by", by)),
      html("div", { class: "row" },
        submit("Damage", ""),
        button("Heal", () => amount.reportValidity() && send("heal", points())),
        ...actions.map((a) => a.button),
        ...(master ? conditions : []).map((c) => button(`Cure ${c.name}`, () => send("adjust", { cure: [c.name] }))),
        stranded && button("Put on the map", () => send("move", { to: emptyCell(table, actor.size), jump: true })),
        button("Remove", () => send("leave", {})))),
    master && adjustments(table, actor, (changes) => {
      if (!amount.value) return send("adjust", changes);
      amount.focus();
      toast("Is the amount damage or healing? Press one of those, or clear it to save.");
      return undefined;
    }));
}

/**
 * Returns the game master's form for an actor. It sends only what was changed, so that nothing that happened meanwhile is lost.
 * @param {Table} table
 * @param {Actor} actor
 * @param {(changes: object) => Promise<unknown> | undefined} send
 */
function adjustments(table, { name, sheet, state, at, side, initiative, size, owner, hidden, answers }, send) {
  const pools = (state?.pools ?? []).filter((p) => p.max !== 0);
  /** @type {JsonObject} */
  const before = { side, initiative, size, owner, hidden, pools: Object.fromEntries(pools.map((p) => [p.name, p.value])) };
  const edits = structuredClone(before);
  const draft = structuredClone(sheet ?? {});
  const standingAnswers = { ...answers };
  /** @type {JsonObject} What stands for a field that was cleared. */
  const cleared = { side: "", initiative: 0, size: 0, owner: "", hidden: false };
  const save = async () => {
    const changes = Object.fromEntries(Object.entries(carryOver({}, before, edits)).map(([key, value]) => [key, value ?? cleared[key]]));
    if (!(await send(changes)) || !at || changes.size === undefined) return;
    const width = Number(changes.size) || 1;
    const to = snap(table.ground, clamp(table.ground, at, width / 2), width);
    if (distance(at, to) > 0) await table.command({ move: { actor: name, to, jump: true } });
  };
  return form(save,
    html("div", { class: "form ruled" },
      ...controls(table.schemas, pools.map((p) => [p.name, { type: "integer", minimum: 0 }]), objectOf(edits.pools)),
      ...standing(table, edits)),
    folded(html("div", { class: "form" }, ...sheetControls(table, draft, () => (edits.sheet = draft)))),
    folded(answerControls(table, standingAnswers, () => (edits.answers = standingAnswers)), "Standing answers"),
    footer(submit("Save")));
}
