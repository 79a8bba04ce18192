export type { Agent, Scope } from "./agent.js";
export {
  BadRequest,
  BudgetTooSmall,
  Conflict,
  Forbidden,
  HubError,
  NotFound,
  TooLarge,
  TooManyRequests,
  Unauthorized,
  Unavailable,
} from "./errors.js";
export { type AgentOptions, Hub, type HubOptions } from "./hub.js";
export type { Models } from "./routes.js";
export type { Session, SessionOptions, TaskOptions, Window, WindowOptions } from "./session.js";
export { TagFilter } from "./tags/filter.js";
