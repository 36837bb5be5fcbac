import type { VNode } from "preact";
import { formatStart, spellStart } from "../../analysis/start-time";
import type { Conclusion, Explanation } from "../../explain/explanation";
import type { Citation } from "../../explain/model";
import { counted } from "../../util/words";
import { divergesAt } from "../words";
import { Button } from "./fields";
import { Jump, PlaceLink } from "./links";
import type { Panel } from "./panel";
import { prose, StatusIcon } from "./verdict";

const CITATIONS_IN_SIGHT = 3;

interface Props {
  panel: Panel;
  observation: Explanation;
}

/** What follows from the evidence, each conclusion with the lines that show it. */
export function Conclusions({ panel, observation }: Props): VNode {
  const { conclusions, summary, prediction } = observation;
  return (
    <div role="status">
      {summary && (
        <div class="verdict">
          <StatusIcon status={summary.isHealthy ? "ok" : "unknown"} />
          <p class="verdict-headline">{prose(summary.text)}</p>
        </div>
      )}
      {conclusions.map((conclusion, index) => (
        <div key={index} class="verdict conclusion" data-id={conclusion.id}>
          <StatusIcon status={conclusion.status ?? "fails"} />
          <Reasoning panel={panel} conclusion={conclusion} isGravest={index === 0} />
        </div>
      ))}
      {prediction?.divergence && (
        <p class="divergence">
          <b>{divergesAt(prediction.divergence.t)}</b> {prediction.divergence.text}
        </p>
      )}
      <Comparison panel={panel} observation={observation} />
      <ImpliedStarts panel={panel} observation={observation} />
    </div>
  );
}

/** All but the gravest fold their advice and their lines away, to keep the chart in sight. */
function Reasoning({
  panel,
  conclusion,
  isGravest,
}: {
  panel: Panel;
  conclusion: Conclusion;
  isGravest: boolean;
}): VNode {
  const { message, advice, links = [], citations } = conclusion;
  const [first = "", ...rest] = message.split(/(?<=\.) (?=[A-Z])/);
  const inSight = isGravest ? CITATIONS_IN_SIGHT : 0;
  const folded = citations.slice(inSight);
  const whatToDo = (
    <>
      {advice && <p class="details">{prose(advice)}</p>}
      {links.map((link, index) => (
        <p key={index} class="details">
          <PlaceLink send={panel.send} place={link} class="place" /> {link.text}
        </p>
      ))}
    </>
  );
  return (
    <div>
      <p class={isGravest ? "verdict-headline" : undefined}>
        {prose(first)} <span class="sequel">{prose(rest.join(" "))}</span>
      </p>
      {isGravest && whatToDo}
      {isGravest && <Citations panel={panel} citations={citations.slice(0, inSight)} />}
      {(folded.length > 0 || !isGravest) && (
        <details>
          <summary>
            {isGravest ? counted(folded.length, "more line") : `What to do, and ${counted(folded.length, "line")}`}
          </summary>
          {!isGravest && whatToDo}
          <Citations panel={panel} citations={folded} />
        </details>
      )}
    </div>
  );
}

function Citations({ panel, citations }: { panel: Panel; citations: Citation[] }): VNode {
  return (
    <ul class="citations">
      {citations.map((citation, index) => (
        <li key={index}>
          <PlaceLink send={panel.send} place={citation} class="citation" />
          <code title={citation.text}>
            <bdi>{citation.text}</bdi>
          </code>
        </li>
      ))}
    </ul>
  );
}

const OUTLOOK_STATUSES = { survives: "ok", fails: "fails", unknown: "unknown" } as const;

function Comparison({ panel, observation: { manifest, comparison } }: Props): VNode | null {
  if (!manifest?.file) return null;
  const { changes = [], outlooks = [] } = comparison ?? {};
  return (
    <div class="comparison">
      <p class="details">
        The manifest is {manifest.target.id} in {manifest.file}.{comparison && " Its probes are not those that ran:"}
      </p>
      {changes.map(({ field, text }, index) => (
        <p key={index} class="details">
          {text} <Jump panel={panel} manifest={manifest} field={field} class="field" />
        </p>
      ))}
      {outlooks.map(({ fate, text }, index) => (
        <div key={index} class="verdict">
          <StatusIcon status={OUTLOOK_STATUSES[fate]} />
          <p>{text}</p>
        </div>
      ))}
    </div>
  );
}

function ImpliedStarts({ panel: { send }, observation: { startsIn = [], manifest } }: Props): VNode {
  return (
    <>
      {startsIn.map(({ container, source, ...start }) => (
        <p key={container} class="implied">
          The evidence implies a start-up time of {formatStart(start)} for {container}.{" "}
          {send && manifest?.lines ? (
            <Button
              class="link"
              onClick={() => send({ type: "write-starts-in", target: manifest.target.id, container, ...start })}
            >
              Write starts-in{manifest.file && ` in ${manifest.file}`}
            </Button>
          ) : (
            <code class="figure"># probelab: starts-in={spellStart(start)}</code>
          )}
        </p>
      ))}
    </>
  );
}
