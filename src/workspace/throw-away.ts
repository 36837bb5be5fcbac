import type { Workload } from "../manifest/model";
import { showsProbe } from "../manifest/model";
import { get, stringOf } from "../syntax/tree";
import type { FileContext } from "./context";

/** A folder called `test` is an environment where it lies among others, as in `overlays/test`. */
const TEST_FOLDER =
  /(?:^|\/)(?:test[-_]?data|_*fixtures_*|__tests__|e2e|tests|(?<!(?:overlay|env|environment|cluster|stage)s?\/)test)\//;

const THROW_AWAY_NAME =
  /(?:^|[-.])(?:test|debug|debugger|tmp|scratch|netshoot|dnsutils|toolbox)(?:[-.]pod)?$|^(?:debug|tmp)[-.]/;

/** The path counts from the top of a repository, which may itself lie anywhere. */
export const leadsThroughTests = (path: string): boolean => TEST_FOLDER.test(path);

/** Whether it is there for a test or for someone to look around in. Nobody depends on it, so it needs no advice. */
export function isThrowAway(workload: Workload, { isFixture }: FileContext): boolean {
  const { kind, name, object, containers } = workload;
  const hooks = stringOf(get(object?.node, "metadata", "annotations", "helm.sh/hook")) ?? "";
  if (isFixture || /\btest\b/.test(hooks)) return true;
  if (kind !== "Pod" || showsProbe(workload)) return false;
  const terminals = containers.map(({ node }) => get(node, "tty"));
  return THROW_AWAY_NAME.test(name) || terminals.some((tty) => tty?.kind === "scalar" && tty.value === true);
}
