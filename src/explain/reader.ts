import { getOrCompute } from "../util/cache";
import { DescribeReader } from "./formats/describe";
import { EventTableReader, recordEvent } from "./formats/event-table";
import { KubeletLogReader } from "./formats/kubelet-log";
import { bareOutput, looseEvent } from "./formats/loose-events";
import { ObjectText } from "./formats/object-text";
import { readObject } from "./formats/objects";
import { OpenOutput } from "./formats/open-output";
import { unflattened, unmarked, unquoted } from "./formats/pasted";
import { readPodRow } from "./formats/pod-table";
import { LineSplitter, LONGEST_LINE } from "./lines";
import type { Citation, Evidence, PodRecord, Stamp } from "./model";
import { withNamelessPlaced } from "./nameless";
import { matchesPod } from "./pods";
import { Records } from "./records";

export interface ReadOptions {
  /** Other pods are passed over, so that the longest log leaves room for this one's story. */
  pod?: string | undefined;
  mostPods?: number;
}

/** Reads cluster output of any kind and any mixture, as a stream and in bounded memory. */
export class EvidenceReader {
  private readonly records: Records;
  private readonly sources = new Map<string, SourceReader>();

  constructor({ pod, mostPods }: ReadOptions = {}) {
    const wanted = pod?.split("@")[0];
    this.records = new Records(wanted === undefined ? undefined : (name) => matchesPod(name, wanted), mostPods);
  }

  /** Takes the next chunk of the text called `source`, which begins on `firstLine` of its file. */
  add(source: string, chunk: string | Uint8Array, firstLine = 1): void {
    getOrCompute(this.sources, source, () => new SourceReader(source, firstLine, this.records)).lines.add(chunk);
  }

  finish(): Evidence {
    const logEnds = new Map<string, Stamp>();
    let kubeletVersion: string | undefined;
    for (const [source, reader] of this.sources) {
      reader.finish();
      if (reader.log.end) logEnds.set(source, reader.log.end);
      kubeletVersion ??= reader.log.kubeletVersion;
    }
    const { passedOver } = this.records;
    const overflowed = this.records.overflowed || [...this.sources.values()].some(({ cutAList }) => cutAList);
    const all = this.records.all();
    const pods = (passedOver.size > 0 ? all : withNamelessPlaced(all)).filter(showsAnything);
    return { pods, logEnds, kubeletVersion, overflowed, passedOver: [...passedOver] };
  }
}

/** Outside JSON nothing that matters lies further along a line. */
const LONGEST_TEXT_LINE = 65_536;
const COMMAND =
  /^(?:.{0,200}?[$#%>❯➜] {1,4}|\$)?(?:sudo |microk8s |k3s )?(?:kubectl|oc|k|journalctl)(?:\.exe)? (.{1,1000})/;
const VALUED_OPTION = /^(?:-n|--namespace|--context|--kubeconfig|-l|--selector)$/;

/** Hands each line of one text to the reader of its format. */
class SourceReader {
  readonly lines = new LineSplitter((text) => this.read({ source: this.source, line: this.nextLine++, text }));
  readonly log: KubeletLogReader;
  /** A List on one line was longer than a line may be. */
  cutAList = false;
  private readonly describe: DescribeReader;
  private readonly events = new EventTableReader();
  private object?: ObjectText;
  private output?: OpenOutput;

  constructor(
    private readonly source: string,
    private nextLine: number,
    private readonly records: Records,
  ) {
    this.log = new KubeletLogReader(records);
    this.describe = new DescribeReader(records);
  }

  finish(): void {
    this.lines.finish();
    this.object?.finish();
    this.log.finish();
    this.describe.begin({ name: "" });
  }

  private read(written: Citation): void {
    if (written.text.length >= LONGEST_LINE && written.text.startsWith("{")) this.cutAList = true;
    const whole = written.text.startsWith(">") ? { ...written, text: unquoted(written.text) } : written;
    if (this.object?.accept(whole)) return;
    this.object?.finish();
    this.object = undefined;
    if (this.describe.holds(whole.text)) return;
    for (const text of unflattened(whole.text)) this.readPiece(text === whole.text ? whole : { ...whole, text });
  }

  private readPiece(whole: Citation): void {
    const { output } = this;
    this.output = undefined;
    const isLong = whole.text.length > LONGEST_TEXT_LINE;
    const line = isLong ? { ...whole, text: whole.text.slice(0, LONGEST_TEXT_LINE) } : whole;
    if (this.log.read(line) || this.readCommand(line.text)) return;
    // A command may print JSON, which is then no object of the API's.
    const isOutput = output !== undefined && !/apiVersion|"kind"|^\s*[{[]$/.test(line.text.slice(0, 200));
    if (!isOutput)
      this.object = ObjectText.startingAt(line.text, (data, isRoot) => readObject(this.records, data, isRoot));
    if (this.object?.accept(whole)) return;

    const plain = { ...line, text: unmarked(line.text) };
    if (readPodRow(this.records, plain)) return;
    const known =
      this.events.read(plain.text) ?? (this.describe.isStatusMessage(plain.text) ? undefined : looseEvent(plain.text));
    if (known === undefined && output?.accept(line.text)) {
      this.output = output;
      return;
    }
    const event = known ?? bareOutput(plain.text);
    if (event === undefined) this.describe.read(plain);
    else if (event !== "other")
      this.output = OpenOutput.of(
        recordEvent(this.records, event.pod ?? this.describe.podOfEvents(), event, line),
        event.message,
      );
  }

  /** A command ends the output above it, and may name the pod whose description was cut down to its events. */
  private readCommand(text: string): boolean {
    const words = COMMAND.exec(text.trimStart())?.[1]?.split(/\s+/);
    if (!words) return false;
    const operands = words.filter(
      (word, index) => !word.startsWith("-") && !VALUED_OPTION.test(words[index - 1] ?? ""),
    );
    const [, name = ""] = /^describe (?:pods?|po)[ /]([a-z0-9][a-z0-9.-]*)(?: |$)/.exec(operands.join(" ")) ?? [];
    this.describe.begin({ name });
    this.events.endTable();
    return true;
  }
}

/** A manifest alone is no evidence. */
const showsAnything = ({ sightings, snapshot, rows }: PodRecord): boolean =>
  sightings.length > 0 || rows.length > 0 || snapshot !== undefined;
