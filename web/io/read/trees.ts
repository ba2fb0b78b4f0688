// Ready trees: Newick, and the merge, height and labels of R's hclust.
import * as v from "valibot";
import type { Merges } from "../../engine/cohort.ts";
import type { Frame } from "./frame.ts";
import { cellText } from "./grid.ts";
import { counted, quoted, ReadError, type Log } from "./messages.ts";
import { wordsOf } from "./vocabulary.ts";

export interface NamedTree extends Merges {
  tips: string[];
}

interface Join {
  /** As in R: −1 is the first tip, and 1 the first join. */
  children: [number, number];
  height: number;
}

function mergesOf(joins: Join[]): Merges {
  const node = (child: number): number => (child < 0 ? -child - 1 : joins.length + child);
  return {
    left: Int32Array.from(joins, ({ children }) => node(children[0])),
    right: Int32Array.from(joins, ({ children }) => node(children[1])),
    height: Float64Array.from(joins, ({ height }) => height),
  };
}

/** Lowest first, as hclust has them. No join may be lower than its children. */
function byHeight(joins: Join[]): Join[] {
  const order = [...joins.keys()].sort((a, b) => joins[a].height - joins[b].height);
  const rank = new Map(order.map((join, place) => [join + 1, place + 1]));
  const moved = (child: number): number => rank.get(child) ?? child;
  return order.map((join) => ({
    ...joins[join],
    children: joins[join].children.map(moved) as Join["children"],
  }));
}

export function looksLikeNewick(head: string): boolean {
  return (
    /^\s*(\[[^\]]*\]\s*)?\(/.test(head) &&
    (/^\s*(\[[^\]]*\]\s*)?\(\s*\(|\)[^\n,()]*;\s*$/.test(head) || (head.length > 100_000 && /\):/.test(head)))
  );
}

/** A node's height is the longest path down to a tip; a branch with no length counts as 1. */
export function parseNewick(name: string, text: string, log: Log): NamedTree {
  interface Clade {
    node: number;
    height: number;
    branch?: number;
  }
  const tips: string[] = [];
  const joins: Join[] = [];
  const open: Clade[][] = [];
  let current: Clade | undefined;
  let [manyWay, uneven, ended] = [0, false, false];

  const close = (children: Clade[]): Clade => {
    const reach = children.map(({ height, branch = 1 }) => height + Math.max(0, branch));
    const height = reach.reduce((most, next) => Math.max(most, next));
    uneven ||= reach.some((length) => height - length > 1e-4 * height);
    if (children.length > 2) manyWay++;
    const nodes = children.map(({ node }) => node);
    return { node: nodes.reduce((left, right) => joins.push({ children: [left, right], height })), height };
  };
  for (const match of text.matchAll(/\[[^\]]*\]|'(?:[^']|'')*'|:\s*[^\s,();[]*|[^\s,():;['][^,():;[]*|\S/g)) {
    const token = match[0].trim();
    const refuse = (what: string): never => {
      throw new ReadError(`${name}, character ${match.index + 1}: ${what}. Export the tree again as Newick.`);
    };
    if (token.startsWith("[") && token.length > 1) continue;
    if (ended) refuse("there is more after the first tree, and only one can be used");
    if (token === "(") {
      if (current) refuse("a comma is missing");
      open.push([]);
    } else if (token === "," || token === ")") {
      const siblings = open.at(-1) ?? refuse(`there is a "${token}" outside the brackets`);
      siblings.push(current ?? refuse("a tip has no name"));
      current = token === ")" ? close(open.pop()!) : undefined;
    } else if (token === ";") {
      ended = true;
    } else if (token.startsWith(":")) {
      const branch = token.length > 1 ? Number(token.slice(1)) : NaN;
      if (!(Math.abs(branch) < 1e100)) refuse(`${quoted(token.slice(1))} is not a branch length`);
      (current ?? refuse("a tip has no name")).branch = branch;
    } else if (!current) {
      const label = token.startsWith("'") ? token.slice(1, -1).replaceAll("''", "'") : token;
      current = { node: -tips.push(label), height: 0 };
    }
  }
  if (open.length > 0 || !current)
    throw new ReadError(`${name} ends before its brackets close. Export the tree again.`);
  if (manyWay > 0) {
    log.warn(
      `${name}: ${counted(manyWay, "node")} with more than two branches became two-way splits of one height, in the file's order.`,
    );
  }
  if (uneven)
    log.note(
      `${name}: the tips are not all at one depth, so each split is drawn at its longest path to a tip.`,
    );
  return { tips, ...mergesOf(byHeight(joins)) };
}

const hclustRemedy =
  'Write it in R with jsonlite::write_json(tree[c("merge", "height", "labels")], "tree.json", digits = NA).';

function fromHclust(name: string, joins: Join[], tips: string[]): NamedTree {
  if (tips.length !== joins.length + 1) {
    throw new ReadError(
      `${name} has ${counted(joins.length, "merge")}, so it needs ${joins.length + 1} labels to pair its tips with samples, not ${tips.length}. ${hclustRemedy}`,
    );
  }
  const used = new Set<number>();
  for (const [index, { children, height }] of joins.entries()) {
    const isFree = (child: number): boolean =>
      Number.isInteger(child) &&
      child !== 0 &&
      child >= -tips.length &&
      child <= index &&
      used.size < used.add(child).size;
    if (!children.every(isFree) || !Number.isFinite(height)) {
      throw new ReadError(
        `${name}, merge ${index + 1}: it needs a height, and two tips or earlier merges that are not yet joined. ${hclustRemedy}`,
      );
    }
  }
  return { tips, ...mergesOf(joins) };
}

const hclustJson = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    merge: v.array(v.strictTuple([v.number(), v.number()])),
    height: v.array(v.number()),
    labels: v.array(v.union([v.string(), v.number()])),
  }),
);

export function parseHclustJson(name: string, text: string): NamedTree {
  const { success, output } = v.safeParse(hclustJson, text);
  if (!success)
    throw new ReadError(`${name} is JSON, but not a tree with merge, height and labels. ${hclustRemedy}`);
  const joins = output.merge.map((children, i) => ({ children, height: output.height[i] }));
  return fromHclust(name, joins, output.labels.map(String));
}

/** The tree in a table with two merge columns, a height and the labels; undefined for any other table. */
export function hclustTable({ name, header, rows }: Frame): NamedTree | undefined {
  if (header.length > 6) return undefined;
  const find = (pattern: RegExp): number => header.findIndex((text) => pattern.test(wordsOf(text)));
  const [left, right] = [find(/^(merge ?1|left|[vx]1)$/), find(/^(merge ?2|right|[vx]2)$/)];
  const [height, label] = [find(/^heights?$/), find(/^labels?$/)];
  if (Math.min(left, right, height) < 0 || !(rows[0].numbers[left] < 0)) return undefined;
  const joins = rows
    .filter(({ numbers }) => Number.isFinite(numbers[left]))
    .map(({ numbers }): Join => ({ children: [numbers[left], numbers[right]], height: numbers[height] }));
  return fromHclust(name, joins, label < 0 ? [] : rows.map((row) => cellText(row, label)).filter(Boolean));
}
