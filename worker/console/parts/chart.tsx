import type { FC } from "hono/jsx";
import { sum } from "../../../shared/sum.ts";
import { exactText } from "../../../shared/unseen.ts";
import { Exact } from "./text.tsx";

export interface Series {
  name: string;
  href?: string;
  /** One for each day. */
  values: number[];
}

interface Props {
  title: string;
  days: string[];
  series: Series[];
  format(value: number): string;
}

const MOST_GRID_STEPS = 4;
const MOST_DAY_LABELS = 4;

/** Stacked bars. Its lengths are percentages, so it fits any width and its text keeps its size. */
export const Chart: FC<Props> = ({ title, days, series, format }) => {
  const below = (count: number, day: number): number =>
    sum(series.slice(0, count).map(({ values }) => values[day] ?? 0));
  const lines = gridLines(Math.max(...days.map((_, day) => below(series.length, day))));
  const top = lines.at(-1) ?? 1;
  const x = (day: number): string => percent(day / days.length);
  const labelEvery = Math.ceil(days.length / MOST_DAY_LABELS);
  return (
    <section class="card padded chart">
      <h2>{title}</h2>
      <svg role="img" aria-label={`${title}, for each day. The totals follow.`}>
        {lines.map((value) => (
          <>
            <line x2="100%" y1={percent(1 - value / top)} y2={percent(1 - value / top)} />
            <text x="-8" y={percent(1 - value / top)} dy="4" text-anchor="end">
              {format(value)}
            </text>
          </>
        ))}
        {series.map(({ name, values }, place) =>
          values.map(
            (value, day) =>
              value > 0 && (
                <rect
                  class={`series-${place}`}
                  x={x(day + 0.14)}
                  width={x(0.72)}
                  y={percent(1 - below(place + 1, day) / top)}
                  height={percent(value / top)}
                >
                  <title>{`${days[day]}, ${exactText(name)}: ${format(value)}`}</title>
                </rect>
              ),
          ),
        )}
        {days.map(
          (date, day) =>
            (days.length - 1 - day) % labelEvery === 0 && (
              <text x={x(day + 0.5)} y="100%" dy="18" text-anchor="middle">
                {shortDate(date)}
              </text>
            ),
        )}
      </svg>
      <ul>
        {series.map(({ name, href, values }, place) => (
          <li class={`series-${place}`}>
            {href ? (
              <a href={href}>
                <Exact text={name} />
              </a>
            ) : (
              name
            )}
            <b>{format(sum(values))}</b>
          </li>
        ))}
      </ul>
    </section>
  );
};

/** Round values, from zero to the first that is not below `highest`. */
function gridLines(highest: number): number[] {
  if (highest === 0) return [0, 1];
  const least = highest / MOST_GRID_STEPS;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

function percent(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}

function shortDate(day: string): string {
  return new Date(day).toLocaleDateString("en-US", { month: "short", day: "numeric", timeZone: "UTC" });
}
