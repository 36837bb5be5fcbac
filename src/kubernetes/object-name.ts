/** `Deployment/shop`, as findings, baselines and the configuration name an object. */
export const kindAndName = ({ kind, name }: { kind: string; name: string }): string => `${kind}/${name}`;
