// The parts of the API that the page reads. /openapi.json describes all of it.

/** @typedef {string | number | boolean | null | JsonList | JsonObject} Json */
/** @typedef {Array<Json>} JsonList */
/** @typedef {{[key: string]: Json | undefined}} JsonObject */

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {string[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Schema} [items]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [propertyNames]
 * @property {Schema | boolean} [additionalProperties]
 * @property {Record<string, Schema>} [properties]
 */

/** @typedef {{name: string, text?: string, family?: string, added?: boolean, noNumber?: boolean, data: JsonObject}} Listing */
/** @typedef {{name: string, prompt: string, options: string[] | null}} Choice */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {boolean} [takesMishaps]
 * @property {Choice[]} [choices]
 * @property {Listing[]} [actions]
 * @property {{name: string}[]} [rests]
 * @property {{rules: string, caster: string, spell: string, casting: string}} schemas
 */

/** @typedef {{id: string, token: string}} Ticket */
/** @typedef {{id: string, name?: string, system: string, actors?: string[], played?: string}} Listed */
/** @typedef {{kind: "map" | "scene" | "mishaps" | "spells" | "sheets", summary: string, rows?: string[], more?: number, notes?: string[]}} Reading */
/** @typedef {{rules: JsonObject, mishaps?: Reading}} Setup */
/** @typedef {Record<string, {unusable?: boolean, refused?: string[], takes?: string[]}>} Options */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {[number, number]} Cell */
/** @typedef {{at?: Point, toward?: number, more?: Point[], targets?: string[]}} Aim */
/** @typedef {Aim & {actor: string, spell: string | JsonObject, casting: JsonObject, outOfTurn?: boolean}} Cast */

/**
 * @typedef {object} Ground
 * @property {{tiling?: string, cell?: string | number}} [grid]
 * @property {number} [width]
 * @property {number} [height]
 * @property {number[]} [walls]
 * @property {{a: Point, b: Point, open?: boolean}[]} [doors]
 * @property {string} [picture]
 */

/** @typedef {{name: string, value: number, max: number, rises?: boolean, perTurn?: boolean}} Pool */
/** @typedef {{name: string, kind?: string, level?: number, timer?: {turns: number}}} Condition */

/**
 * @typedef {object} Active
 * @property {number} id
 * @property {string} name
 * @property {{turns: number}} [timer]
 * @property {boolean} [casting]
 * @property {boolean} [keep]
 * @property {number} [charges]
 * @property {boolean} [delayed]
 * @property {string} [hold]
 */

/**
 * @typedef {object} Actor
 * @property {string} name
 * @property {JsonObject} [sheet] Only its owner and the game master get it.
 * @property {{pools?: Pool[], conditions?: Condition[], active?: Active[]}} [state]
 * @property {number} [initiative]
 * @property {string} [side]
 * @property {string} [owner]
 * @property {boolean} [hidden]
 * @property {Point} [at]
 * @property {number} [size]
 * @property {Record<string, string>} [answers]
 */

/** @typedef {{label?: string, sides: number, face: number, dropped?: boolean, rerolled?: boolean, exploded?: boolean}} Die */
/** @typedef {{number: number, actor: string, caster: string, choice: Choice, dice?: Die[]}} Question */

/**
 * @typedef {object} Scene
 * @property {string} system
 * @property {number} seq
 * @property {number} setup
 * @property {number} round
 * @property {boolean} playing
 * @property {string} [turn]
 * @property {number} undo
 * @property {Actor[]} actors
 * @property {{name: string, spell: {caster: string, id: number}}[]} [areas]
 * @property {Cell[][]} [cells]
 * @property {Question} [question]
 * @property {{actor: string, text: string}[]} [unplaced]
 * @property {{master: boolean, player?: string}} you
 * @property {string[]} [players]
 * @property {string} [name]
 */

/** @typedef {{code: string, field?: string, problem: string, remedy?: string}} Refusal */
/** @typedef {{mean: string, pmf: Record<string, string>}} Dist */
/** @typedef {{name: string, affected: string, dropped: string, damage: Dist | null, healing: Dist | null}} TargetOdds */

/**
 * @typedef {object} Odds
 * @property {Record<string, string>} grades
 * @property {string} takesEffect
 * @property {string} mishap
 * @property {Record<string, string> | null} meanCost
 * @property {TargetOdds[]} [targets]
 */

/**
 * @typedef {object} Preview
 * @property {{shape?: {kind: string, count?: number}, self?: boolean, fromCaster?: boolean, friendly?: boolean, point?: boolean, moves?: boolean, targets?: number}} area
 * @property {{difficulty?: string, area: string, duration: string}} words
 * @property {{origin: Point}} [placement]
 * @property {Cell[]} [cells]
 * @property {string[]} targets
 * @property {Odds} [odds]
 * @property {string} [unweighed]
 * @property {Refusal} [withheld]
 * @property {Refusal} [refusal]
 */

/** @typedef {{name: string, spell: JsonObject, casting?: JsonObject, aim: Aim, odds?: Odds, refusal?: Refusal, best?: boolean}} Variation */
/** @typedef {{step: number, spots: {at: Point, worth: number}[]}} Heat */
/** @typedef {{allDown: string, anyMishap: string, runsDry: string, casterDown: string, down: Record<string, string>}} Round */
/** @typedef {Round & {foes: string[], steps: Round[], sampled?: {runs: number}, refusal?: Refusal}} Fight */
/** @typedef {{name: string, n: number}} Amount */
/** @typedef {{kind: string, actor: string, name?: string, n?: number, steps?: Amount[]}} Happening */

/**
 * @typedef {object} Outcome
 * @property {string} spell
 * @property {string} [cue]
 * @property {string} [grade]
 * @property {boolean} takesEffect
 * @property {number} total
 * @property {{name?: string, value: number, terms?: Amount[], dice?: string, score?: Amount[]}} difficulty
 * @property {Die[]} [dice]
 * @property {Happening[]} [events]
 * @property {{actor?: string, roll?: number, text: string, boon?: boolean}[]} [mishaps]
 */

/** @typedef {{kind: string, actor?: string, headline: string, lines?: string[], outcome?: Outcome, question?: Question}} Told */
/** @typedef {{seq: number, events: Told[], undoes?: number[], undone?: boolean}} News */

export {};
