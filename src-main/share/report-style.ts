/** The report's style sheet, for the screen and for paper. */
export const REPORT_STYLE = `
@page { size: A4; margin: 18mm 16mm; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 840px; margin: 48px auto; padding: 0 24px; background: #fff; color: #1b1f24;
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 26px; }
h2 { margin: 40px 0 0; padding-top: 16px; border-top: 2px solid; font-size: 19px; }
h3 { margin: 28px 0 8px; font-size: 15px; }
h4 { margin: 0 0 4px; font-size: 14px; }
h1, h2, h3, h4 { break-after: avoid; }
p, ul { margin: 6px 0; }
.muted, dt, figcaption { color: #5b6470; }
.note { padding: 8px 12px; border-radius: 6px; background: #f6f7f9; white-space: pre-wrap; }
figure { margin: 14px 0; }
figure > svg { display: block; max-width: 100%; height: auto; }
figure, article, table, tr { break-inside: avoid; }
.scroll { overflow-x: auto; }
table { margin: 8px 0; border-block: 1.5px solid; border-collapse: collapse; font-size: 12.5px;
  font-variant-numeric: tabular-nums; }
caption { padding-bottom: 4px; text-align: left; }
thead { border-bottom: 1px solid; }
th, td { padding: 3px 7px; text-align: left; vertical-align: baseline; }
.number { text-align: right; }
td.number { white-space: nowrap; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 1px 14px; margin: 6px 0; font-size: 12.5px; }
dd { margin: 0; }
article { padding: 10px 0; border-top: 1px solid #dcdfe4; }
code { font: 11.5px/1.5 ui-monospace, monospace; overflow-wrap: anywhere; }
.reliable { color: #0b6e4f; }
.doubtful { color: #8a5a00; }
.unreliable { color: #b42318; }
@media print {
  body { max-width: none; margin: 0; padding: 0; font-size: 12px; }
  table, dl { font-size: 10px; }
  th, td { padding: 2px 5px; }
  td:first-child { overflow-wrap: anywhere; }
  .scroll { overflow: visible; }
}
`;
