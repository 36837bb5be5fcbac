import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { clockAt, isInView } from "../chart/window";
import { storyOf } from "../events";
import type { Happening } from "../lanes/lane";
import type { Take } from "../take";
import { causeOf, describe } from "../words";
import { Button } from "./fields";
import type { View } from "./use-view";

const MOST_EVENTS = 300;

/** The chart as a list, for a screen reader or for copying. */
export function EventList({ view }: { view: View }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="events" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Events</summary>
      {isOpen && view.picture.takes.map((take, index) => <Events key={index} view={view} take={take} />)}
    </details>
  );
}

function Events({ view, take }: { view: View; take: Take }): VNode {
  const { layout, picture } = view;
  const { scale } = layout;
  const inView = storyOf(take).filter(({ t }) => isInView(t, scale));
  const show = (happening: Happening): void => {
    const marked = layout.rows
      .filter((row) => row.take === take)
      .flatMap((row) => row.lane.marks.filter((mark) => mark.happening === happening).map((mark) => ({ row, mark })));
    if (marked[0]) view.select(marked[0]);
    else view.scrub(happening.t);
  };
  return (
    <>
      {picture.takes.length > 1 && <h2>{take.label}</h2>}
      <ol>
        {inView.slice(0, MOST_EVENTS).map((happening, index) => (
          <li key={index}>
            <Button class="link" onClick={() => show(happening)}>
              {clockAt(happening.t, scale)}
            </Button>
            <span>
              {describe(happening)}. <span class="muted">{causeOf(happening)?.text}</span>
            </span>
          </li>
        ))}
      </ol>
      {inView.length > MOST_EVENTS && (
        <p class="muted">{inView.length - MOST_EVENTS} more follow. Zoom in or pan to list them.</p>
      )}
    </>
  );
}
