import type * as lsp from "vscode-languageserver-types";
import { skippedIn } from "../api/coverage";
import type { Finding, RelatedLocation } from "../rules/finding";
import { fullMessageOf } from "../rules/finding";
import { lintFile } from "../rules/lint";
import { lintProjectFile } from "../rules/project-files";
import { withDeployment } from "../rules/releases/release-checks";
import { lineEnd } from "../syntax/lines";
import { showHoles } from "../syntax/tree";
import { getOrCompute } from "../util/cache";
import { visible } from "../util/escape";
import type { Severity } from "../workspace/settings/severity";
import { deploymentNow } from "./releases/rendered";
import { lspPositionOf, rangeOf, type Source } from "./source";

const SEVERITIES: Record<Severity, lsp.DiagnosticSeverity> = { error: 1, warning: 2, info: 3, hint: 4 };

/** The host adds the link to each rule, whose id is in `code`. A part that was not checked has none. */
export function diagnosticsOf(source: Source): lsp.Diagnostic[] {
  return [...findingsOf(source).map((finding) => diagnosticFrom(source, finding)), ...notCheckedIn(source)];
}

function notCheckedIn(source: Source): lsp.Diagnostic[] {
  const { file, context } = source;
  if (context.excluded) return [];
  const rendered = deploymentNow(source)?.covered;
  return file.documents
    .flatMap((placed) => skippedIn(placed, rendered))
    .map(({ range: { start, end }, reason }) => ({
      range: rangeOf(source, { start, end: Math.min(end, lineEnd(file.text, start)) }),
      severity: SEVERITIES.info,
      source: "probelab",
      message: visible(`Not checked: ${showHoles(reason)}`),
    }));
}

export function diagnosticFrom(source: Source, finding: Finding): lsp.Diagnostic {
  const { range, severity, rule, source: template, related } = finding;
  const message = visible(
    template === undefined || finding.releases
      ? fullMessageOf(finding)
      : `${finding.message} It comes from ${template}.`,
  );
  const diagnostic = {
    range: rangeOf(source, range),
    severity: SEVERITIES[severity],
    source: "probelab",
    code: rule,
    message,
  };
  return related ? { ...diagnostic, relatedInformation: [informationFrom(source, related)] } : diagnostic;
}

function informationFrom(
  source: Source,
  { object, file, start, end }: RelatedLocation,
): lsp.DiagnosticRelatedInformation {
  return {
    message: visible(object),
    location: { uri: source.uriOf(file), range: { start: lspPositionOf(start), end: lspPositionOf(end) } },
  };
}

const cache = new WeakMap<Source, Finding[]>();

export function findingsOf(source: Source): Finding[] {
  const { file, context, onRuleError } = source;
  return getOrCompute(cache, source, () => {
    const inText =
      lintProjectFile(context.path, file.text, context.extendsProblem) ??
      (context.excluded ? [] : lintFile(file, onRuleError));
    const deployment = deploymentNow(source);
    return deployment ? withDeployment(inText, deployment) : inText;
  });
}
