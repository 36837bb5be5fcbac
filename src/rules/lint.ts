import type { Assessment } from "../analysis/assessment/assessment";
import { kindAndName } from "../kubernetes/object-name";
import { pathAt } from "../manifest/locate";
import type { Container, Document, KubernetesObject, Workload } from "../manifest/model";
import type { Resource } from "../manifest/resource";
import { sharedNodesIn } from "../syntax/anchors";
import { clearOfActions } from "../syntax/editing/text-edit";
import { shiftedEdits } from "../syntax/edits";
import type { Range } from "../syntax/tree";
import { encloses, type Node, overlap, shifted, showHoles } from "../syntax/tree";
import { getOrCompute } from "../util/cache";
import { sentences } from "../util/words";
import { assessmentOf } from "../workspace/assessments";
import type { PlacedResource } from "../workspace/related/resource-set";
import { type Settings, settingsOf } from "../workspace/settings/settings";
import type { Severity } from "../workspace/settings/severity";
import type { SourceDocument, SourceFile } from "../workspace/source-file";
import { relatedTo, resourcesOf } from "../workspace/source-file";
import { isThrowAway } from "../workspace/throw-away";
import { RULES } from "./all";
import type { Finding, RelatedLocation } from "./finding";
import type { ContainerContext, DocumentContext, Fix, ObjectContext, Problem, Rule, WorkloadContext } from "./rule";

/** Told of a rule that threw. The other rules' findings still count. */
export type OnRuleError = (ruleId: string, error: unknown) => void;

/** A finding in the terms of its document alone, which outlasts edits elsewhere. */
type DocumentFinding = Omit<Finding, "file" | "related"> & Pick<Problem, "related">;

/** A document's findings, with all else that they depend on. */
interface Cached extends Pick<SourceDocument, "context" | "preamble"> {
  rules: readonly Rule[];
  resources: Resource[];
  findings: DocumentFinding[];
}

const ADVICE: Severity[] = ["info", "hint"];

const cache = new WeakMap<Document, Cached>();

/** The findings in a file, in the order of their positions. */
export function lintFile(file: SourceFile, onError?: OnRuleError, rules: readonly Rule[] = RULES): Finding[] {
  return file.documents.flatMap((source) => lintDocument(source, onError, rules));
}

/** A document is checked again only when it or its inputs change. */
export function lintDocument(source: SourceDocument, onError?: OnRuleError, rules: readonly Rule[] = RULES): Finding[] {
  const { document, context, preamble, allRelated } = source;
  let cached = cache.get(document);
  const isCurrent =
    cached?.context === context &&
    cached.preamble === preamble &&
    cached.rules === rules &&
    cached.resources.length === allRelated.length &&
    cached.resources.every((resource, at) => resource === allRelated[at]?.resource);
  if (!cached || !isCurrent) {
    const resources = allRelated.map(({ resource }) => resource);
    cached = { context, preamble, rules, resources, findings: runRules(source, rules, onError) };
    cache.set(document, cached);
  }
  return cached.findings.map((finding) => inFile(finding, source));
}

function inFile(finding: DocumentFinding, { context, offset, source, allRelated }: SourceDocument): Finding {
  const cited = finding.related && allRelated.find(({ resource }) => resource === finding.related?.resource);
  return {
    ...finding,
    file: context.path,
    source,
    range: shifted(finding.range, offset),
    fixes: finding.fixes.map((fix) => ({ ...fix, edits: shiftedEdits(fix.edits, offset) })),
    related: cited && finding.related && relatedLocationOf(cited, finding.related.range),
  };
}

const relatedLocationOf = ({ resource, file, offset, positionOf }: PlacedResource, range: Range): RelatedLocation => ({
  object: resource.type === "image-source" ? resource.name : showHoles(kindAndName(resource)),
  file,
  start: positionOf(offset + range.start),
  end: positionOf(offset + range.end),
});

/** What a rule was looking at. */
interface Scope {
  workload?: Workload;
  container?: Container;
  object?: KubernetesObject;
}

function runRules(placed: SourceDocument, rules: readonly Rule[], onError?: OnRuleError): DocumentFinding[] {
  const settings = settingsOf(placed);
  const severities = placed.context.config.rules ?? {};
  // An anchor or a template's branches show the same text to a rule more than once.
  const findings = new Map<string, DocumentFinding>();
  const report = (rule: Rule, problem: Problem, scope: Scope): void => {
    const key = `${rule.id} ${problem.range.start} ${problem.range.end}`;
    const severity = severities[rule.id];
    if (severity === "off" || findings.has(key)) return;
    const isAdvice = ADVICE.includes(severity ?? problem.severity ?? rule.severity);
    if (isAdvice && scope.workload && isThrowAway(scope.workload, placed.context)) return;
    const finding = findingFrom(rule, problem, scope, placed.document, settings);
    if (finding)
      findings.set(key, { ...finding, severity: severity ?? finding.severity, ownSeverity: finding.severity });
  };
  forEachCheck(placed, settings, (check, subject, scope) => {
    for (const rule of rulesWith(check, rules)) {
      try {
        for (const problem of (rule as Partial<Checks>)[check]?.(subject) ?? []) report(rule, problem, scope);
      } catch (error) {
        if (!onError) throw error;
        onError(rule.id, error);
      }
    }
  });
  return [...findings.values()].sort((a, b) => a.range.start - b.range.start);
}

interface Subjects {
  checkDocument: DocumentContext;
  checkObject: ObjectContext;
  checkWorkload: WorkloadContext;
  checkContainer: ContainerContext;
}

type Checks = { [Check in keyof Subjects]: (subject: Subjects[Check]) => Iterable<Problem> };

const byCheck = new WeakMap<readonly Rule[], Map<keyof Checks, Rule[]>>();

function rulesWith(check: keyof Checks, rules: readonly Rule[]): Rule[] {
  const lists = getOrCompute(byCheck, rules, () => new Map());
  return getOrCompute(lists, check, () => rules.filter((rule) => rule[check]));
}

function forEachCheck(
  source: SourceDocument,
  settings: Settings,
  run: <Check extends keyof Checks>(check: Check, subject: Subjects[Check], scope: Scope) => void,
): void {
  const { document } = source;
  const { version } = settings;
  run("checkDocument", { document, version }, {});
  // The tree of a half-typed document is a guess.
  if (document.syntaxErrors.length > 0) return;
  for (const object of document.objects) {
    const pools = relatedTo(source, object, "machine-pool");
    run("checkObject", { document, version, object, pools, startsIn: settings.joinsIn(object) }, { object });
  }
  for (const workload of document.workloads) {
    const assess = (container: Container): Assessment => assessmentOf(source, workload, container);
    const [services, configMaps] = [relatedTo(source, workload, "service"), relatedTo(source, workload, "config-map")];
    const sources = relatedTo(source, workload, "image-source");
    const [namespace] = relatedTo(source, workload, "namespace");
    const [resources, lag] = [resourcesOf(source, workload), settings.lagOf(workload)];
    const context = { document, version, workload, services, configMaps, sources, namespace, resources, lag, assess };
    run("checkWorkload", context, { workload });
    for (const container of workload.containers) {
      // Spelt out, since this runs for each container of a changed document.
      const assessment = assess(container);
      const own = {
        document,
        version,
        workload,
        services,
        configMaps,
        sources,
        namespace,
        resources,
        lag,
        assess,
        container,
        assessment,
      };
      run("checkContainer", own, { workload, container });
    }
  }
}

/** Undefined if the user has said to ignore it. */
function findingFrom(
  rule: Rule,
  problem: Problem,
  scope: Scope,
  document: Document,
  settings: Settings,
): DocumentFinding | undefined {
  const { range } = problem;
  const { workload, object } = scope;
  const container = scope.container ?? workload?.containers.find(({ node }) => encloses(node.range, range));
  const owner = workload ?? object;
  const selectable = { kind: owner?.kind, name: owner?.name, container: container?.name, image: container?.image };
  if (settings.ignores(rule.id, range, selectable)) return undefined;
  const holder = [container?.node, workload?.node, workload?.object?.node, object?.node].find(
    (node) => node && encloses(node.range, range),
  );
  const path = holder && pathAt(holder, range.start);
  return {
    rule: rule.id,
    severity: problem.severity ?? rule.severity,
    message: showHoles(sentences(problem.message, problem.advice).join(" ")),
    ...(problem.advice && { fact: showHoles(problem.message) }),
    range: { start: range.start, end: range.end },
    fixes: (problem.fixes ?? []).flatMap((fix) => vetted(fix, document) ?? []),
    workload: owner && kindAndName(owner),
    container: container?.name,
    related: problem.related,
    field: path?.map(({ key }) => key).join("."),
  };
}

/** No fix touches a template's action. One that changes a value that aliases repeat, perhaps as another type, is not safe. */
function vetted(fix: Fix | undefined, document: Document): Fix | undefined {
  if (!fix?.edits.length || !clearOfActions(document, fix.edits)) return undefined;
  const isChanged = ({ kind, range }: Node): boolean =>
    fix.edits.some((edit) =>
      kind === "scalar" ? overlap(range, edit) || encloses(range, edit) : encloses(edit, range),
    );
  return { ...fix, title: showHoles(fix.title), safe: fix.safe && !sharedNodesIn(document).some(isChanged) };
}
