export const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#e2e5eb, #292e39); --tone: #6f86f0 }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; font: 0.9rem / 1.5 system-ui, sans-serif;
  background: light-dark(#f6f7f9, #0e1015); overflow-wrap: anywhere }
section { margin: 1rem 0; padding: 1rem; overflow-x: auto; border: 1px solid var(--line); border-radius: 10px;
  background: light-dark(#fff, #171a21) }
h2 { margin: 0 0 0.75rem; font-size: 1rem }
h3 { margin: 0.5rem 0 0; font-size: inherit }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: 0.3rem 1rem 0.3rem 0; text-align: left }
td { border-top: 1px solid var(--line) }
pre { margin: 0 0 0.5rem; white-space: pre-wrap }
a { text-decoration: none }
summary { padding: 0.15rem 0; cursor: pointer }
.warning { padding: 0.6rem 1rem; border-radius: 10px; background: light-dark(#fdeec8, #4a3508); font-weight: 600 }
.chart { display: grid; grid-template-columns: minmax(0, 1fr) 2fr 8rem; gap: 0.5rem 1rem; align-items: center }
.chart ul { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin: 0; padding: 0; list-style: none }
@media (width < 40rem) {
  .chart { grid-template-columns: 1fr 8rem; row-gap: 0.25rem }
  .label { grid-column: 1 / -1 }
}
.track { position: relative; display: flex; height: 1.25rem; background: var(--line) }
.bar, .key, .mark { background: var(--tone) }
.interval { position: absolute; top: 25%; height: 50%; box-sizing: border-box; border: solid; border-width: 0 2px;
  background: linear-gradient(currentColor 0 0) center / 100% 2px no-repeat }
.key { display: inline-block; width: 0.7rem; height: 0.7rem; margin-right: 0.35rem }
.mark { display: inline-block; width: 1.35rem; margin-right: 2px; border-radius: 4px; color: #fff; text-align: center }
.passed { --tone: #1a8a55 }
.false_success { --tone: #d0272e }
.wrong { --tone: #c96a12 }
.changed_nothing { --tone: #a08000 }
.rejected { --tone: #7c52c7 }
.asked { --tone: #1287a8 }
.failing_calls { --tone: #b8488c }
.no_answer { --tone: #5d7f78 }
.out_of_steps { --tone: #66738c }
.out_of_time { --tone: #3f66c4 }
.out_of_context { --tone: #85603f }
`;
