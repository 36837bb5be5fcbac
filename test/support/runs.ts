/** A quarter of a property's cases keeps `npm test` short. `.ci/run` sets the scale to 1, and a larger one digs deeper. */
export const scaled = (full) => Math.ceil(full * Number(process.env.PROPERTY_SCALE ?? 0.25));
