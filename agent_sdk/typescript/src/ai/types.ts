/** The AI SDK's types, read from its middleware type, so that they fit the installed version. */

import type { LanguageModelMiddleware } from "ai";

type Call = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0];

export type Model = Call["model"];
export type Params = Call["params"];
export type Prompt = Params["prompt"];
export type ProviderOptions = NonNullable<Params["providerOptions"]>;
export type Generated = Awaited<ReturnType<Call["doGenerate"]>>;
export type Streamed = Awaited<ReturnType<Call["doStream"]>>;
export type StreamPart = Streamed["stream"] extends ReadableStream<infer Part> ? Part : never;
export type Usage = Generated["usage"];
export type Warning = Generated["warnings"][number];
