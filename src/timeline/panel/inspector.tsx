import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { countWhile } from "../../util/sorted";
import { clockAt } from "../chart/window";
import { storyOf } from "../events";
import { type Table, tableAt } from "../kubectl";
import type { Take } from "../take";
import { causeOf, describe } from "../words";
import { Jump } from "./links";
import type { Panel } from "./panel";
import type { Selected } from "./selection";
import type { View } from "./use-view";

const RECENT_EVENTS = 4;
const MOST_ROWS = 12;

interface Props {
  panel: Panel;
  view: View;
}

/** Why the selected mark happened, and how things stand at the moment `t`. */
export function Inspector({ panel, view, t }: Props & { t: number }): VNode {
  const { selected, picture } = view;
  return (
    <div class="inspector">
      <div class="why">
        {selected ? (
          <Why panel={panel} view={view} selected={selected} />
        ) : (
          <p class="muted">Select a mark to see why it happened.</p>
        )}
      </div>
      {picture.takes.map((take, index) => (
        <Moment key={index} view={view} take={take} t={t} />
      ))}
    </div>
  );
}

/** Tells a screen reader of the mark or the moment that the user has turned to. */
export function Announcement({ view }: { view: View }): VNode {
  return (
    <p class="announcement unseen" aria-live="polite">
      {view.isChosen && spoken(view)}
    </p>
  );
}

function Why({ panel, view: { picture, layout }, selected: { row, mark } }: Props & { selected: Selected }): VNode {
  const { happening } = mark;
  const cause = causeOf(happening);
  const time = (t: number): string => clockAt(t, layout.scale);
  const band = happening.type === "kill" ? row.lane.bands?.find(({ run }) => run === happening.run) : undefined;
  const range =
    band &&
    time(band.from) !== time(band.to) &&
    ` Other timings put it between ${time(band.from)} and ${time(band.to)}.`;
  return (
    <>
      <p>
        {picture.takes.length > 1 && <span class="muted">{row.take.label} · </span>}
        <time>{time(mark.t)}</time> <b>{describe(happening)}</b>
      </p>
      {(cause || range) && (
        <p>
          {cause?.text}
          {range}
        </p>
      )}
      {cause?.field && (
        <p>
          <Jump panel={panel} manifest={picture.manifest} field={cause.field} class="jump" />
        </p>
      )}
    </>
  );
}

function Moment({ view: { picture, layout }, take, t }: { view: View; take: Take; t: number }): VNode {
  const story = useMemo(() => storyOf(take), [take]);
  const end = countWhile(story, (happening) => happening.t <= t);
  const { command, header, rows } = tableAt(take, take.name, t);
  return (
    <div class="moment">
      <table class="code">
        <caption>
          {picture.takes.length > 1 && `${take.label} · `}
          <time>{clockAt(t, layout.scale)}</time> $ {command}
        </caption>
        <thead>
          <tr>
            {header.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map((cells) => (
            <tr key={cells[0]} class="kubectl-row">
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
          {(rows.length === 0 || rows.length > MOST_ROWS) && (
            <tr>
              <td colSpan={header.length}>
                {rows.length === 0 ? "No resources found." : `and ${rows.length - MOST_ROWS} more`}
              </td>
            </tr>
          )}
        </tbody>
      </table>
      <ol class="recent" aria-label="The latest events">
        {story.slice(Math.max(0, end - RECENT_EVENTS), end).map((happening, index) => (
          <li key={index}>
            <time>{clockAt(happening.t, layout.scale)}</time> {describe(happening)}
          </li>
        ))}
      </ol>
    </div>
  );
}

function spoken({ picture: { takes }, layout, selected, moment }: View): string {
  if (moment === undefined) return "";
  const time = clockAt(moment, layout.scale);
  if (selected) {
    const { row, mark } = selected;
    const where = takes.length > 1 ? `${row.take.label}, ` : "";
    return `${where}${time}: ${describe(mark.happening)}. ${causeOf(mark.happening)?.text ?? ""}`;
  }
  const read = ({ header, rows }: Table): string[] =>
    rows
      .slice(0, MOST_ROWS)
      .map((cells) => cells.map((cell, index) => `${header[index]?.toLowerCase()} ${cell}`).join(", "));
  return `${time}: ${takes.flatMap((take) => read(tableAt(take, take.name, moment))).join("; ")}`;
}
