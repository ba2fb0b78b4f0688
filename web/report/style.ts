import { fontFamily } from "../figures/common/text.ts";
import { pageWidth } from "./sheet.ts";

export const style = `
:root { color-scheme: light; color: #1d2730; background: #fff; font: 15px/1.5 Charter, "Bitstream Charter", Cambria, Georgia, serif; }
main { max-width: ${pageWidth}px; margin: 0 auto; padding: 32px 24px 56px; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 2rem; line-height: 1.2; }
h2 { margin: 2.2rem 0 0.7rem; padding-bottom: 0.2rem; border-bottom: 1px solid #1d2730; font-size: 1.35rem; }
h3 { margin: 1.4rem 0 0.2rem; font-size: 1.08rem; }
h4 { margin: 0 0 4px; font: 600 12.5px/1.3 ${fontFamily}; }
h2, h3, h4, caption { break-after: avoid; }
p, ul, ol { margin: 0.45rem 0; }
ul, ol { padding-left: 1.3rem; }
figure { margin: 1.4rem 0; break-inside: avoid; }
figure svg[role] { max-width: 100%; height: auto; overflow: visible; }
figure svg[role] * { cursor: default !important; }
.panels { display: flex; flex-wrap: wrap; gap: 14px 2.5%; }
.panels > div { width: 31.6%; }
figcaption, caption, table, .notes, .byline { font: 12.5px/1.45 ${fontFamily}; }
figcaption { margin-top: 8px; }
figcaption, caption, .notes, .byline, .weak { color: #4d5964; }
b { color: #1d2730; }
caption { padding-bottom: 6px; text-align: left; }
table { width: 100%; margin: 1.4rem 0; border-bottom: 1px solid #1d2730; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 7px; text-align: left; vertical-align: top; }
td { max-width: 22em; }
th { border-block: 1px solid #1d2730; font-weight: 600; vertical-align: bottom; }
tr + tr td { border-top: 1px solid #e6eaee; }
tr, li { break-inside: avoid; }
.number { text-align: right; }
td.number { white-space: nowrap; }
.methods { user-select: all; }
.references { padding: 0; list-style: none; font-size: 0.92rem; }
.references li { margin: 0.25rem 0; padding-left: 1.5em; text-indent: -1.5em; }
@page { margin: 16mm 14mm; }
@media print {
  :root { font-size: 10pt; print-color-adjust: exact; }
  main { max-width: none; padding: 0; }
  figcaption, caption, table, .notes, .byline { font-size: 8pt; }
  figure svg[role] { max-height: 225mm; }
}
`;
