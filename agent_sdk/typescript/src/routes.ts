/** Reads each route's fields and reply from the types that are generated from the hub. */

import type { components, paths } from "./openapi.js";

/** The hub's replies by name, such as `Models["Crystal"]`. Their fields are spelled as in HTTP. */
export type Models = components["schemas"];

type Method = "get" | "post" | "put" | "patch" | "delete";
type Json<T> = { content: { "application/json": T } };

type Operations = {
  [P in keyof paths]: {
    [M in Method]: paths[P][M] extends { responses: { 200: Json<unknown> } }
      ? [`${Uppercase<M>} ${P}`, paths[P][M]]
      : never;
  }[Method];
}[keyof paths];
type ByRoute = { [O in Operations as O[0]]: O[1] };

type OrNothing<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;
type Body<T> = [T] extends [Json<infer Fields>] ? Fields : unknown;

/** A method and a path, such as `GET /v1/agents/{agent}/profile`. */
export type Route = keyof ByRoute;

/** All that a route takes, whether in its path, its query or its body. */
export type Fields<R extends Route> = OrNothing<ByRoute[R]["parameters"]["path"]> &
  OrNothing<ByRoute[R]["parameters"]["query"]> &
  Body<OrNothing<ByRoute[R]["requestBody"]>>;

export type Reply<R extends Route> = Body<ByRoute[R]["responses"][200]>;

export interface Abortable {
  signal?: AbortSignal;
}

/** A route's fields, without those that are `Given` in another way, and with a signal. */
export type Options<R extends Route, Given extends PropertyKey = never> = Omit<Fields<R>, Given> &
  Abortable;

/** Sends a request for one agent, with its token and for its user. */
export type Send = (route: string, fields: object) => Promise<unknown>;

/** The routes that start with `Prefix`, each named without it. */
export type Below<Prefix extends string, R = Route> = R extends `${infer M} ${Prefix}${infer Rest}`
  ? `${M} ${Rest}`
  : never;

/** The whole route for one that is named without its `Prefix`. */
export type Whole<Prefix extends string, R> = R extends `${infer M} ${infer Rest}`
  ? Extract<Route, `${M} ${Prefix}${Rest}`>
  : never;
