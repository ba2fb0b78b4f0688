// @vitest-environment happy-dom
import { expect, test } from "vitest";
import { missingColour } from "../../web/figures/common/palette.ts";
import { drawMissingness } from "../../web/figures/overview/histograms.ts";
import { clusterOutcome, drawSampleScatter } from "../../web/figures/overview/scatter.ts";
import { names } from "../support/simulate.ts";

function dotsByColour(parent: Element): Map<string, number> {
  const counts = new Map<string, number>();
  for (const path of parent.querySelectorAll(".dots path")) {
    const colour = path.getAttribute("fill")!;
    counts.set(colour, (counts.get(colour) ?? 0) + path.getAttribute("d")!.match(/M/g)!.length);
  }
  return counts;
}

const frame = { xLabel: "PC1", yLabel: "PC2", width: 500 };

test("the scatter leaves out absent samples, greys unknown ones, and keeps markup as text", () => {
  const parent = document.createElement("div");
  const colourBy = {
    ...clusterOutcome(Int32Array.of(0, 0, -1, 1, 1)),
    name: "<b>site</b>",
    levels: ["<img src=x>", "b"],
  };
  drawSampleScatter(parent, {
    ...frame,
    samples: names("S", 5),
    x: [1, 2, 3, 4, NaN],
    y: [1, 1, 1, 1, NaN],
    colourBy,
  });
  expect([...dotsByColour(parent).values()]).toEqual([1, 2, 1]);
  expect(dotsByColour(parent).get(missingColour)).toBe(1);
  expect([...parent.querySelectorAll(".legend text")].map((text) => text.textContent)).toEqual([
    "<b>site</b>",
    "<img src=x>",
    "b",
    "missing",
  ]);
  expect(parent.querySelector("b, img")).toBeNull();
  expect(parent.innerHTML).not.toContain("NaN");
});

test("20,000 samples are all drawn, in a few elements", () => {
  const parent = document.createElement("div");
  const labels = Int32Array.from({ length: 20_000 }, (_, i) => i % 5);
  const x = Float64Array.from(labels, (_, i) => Math.sin(i));
  drawSampleScatter(parent, {
    ...frame,
    samples: names("S", 20_000),
    x,
    y: labels,
    colourBy: clusterOutcome(labels),
  });
  expect([...dotsByColour(parent).values()]).toEqual(Array(5).fill(4000));
  expect(parent.querySelectorAll("*").length).toBeLessThan(120);
});

test("missingness has a bar for each occupied bin, a wholly missing feature included", () => {
  const parent = document.createElement("div");
  drawMissingness(parent, Float64Array.of(0, 0, 0.01, 0.02, 0.5, 0.52, 1), "feature", 400);
  const heights = [...parent.querySelectorAll("rect")].map((bar) => Number(bar.getAttribute("height")));
  expect(heights.map((height) => height / heights[2])).toEqual([4, 2, 1]);
});
