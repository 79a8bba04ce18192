// This file and transport.js are JavaScript, so that the OpenClaw plugin can use them unbuilt.

/** A call failed. The message names the cause, and what to do about it. */
export class HubError extends Error {
  name = "HubError";
  status = 500;
}

/** The request is malformed. */
export class BadRequest extends HubError {
  name = "BadRequest";
  status = 400;
}

/** The token is missing or unknown. */
export class Unauthorized extends HubError {
  name = "Unauthorized";
  status = 401;
}

/** The token does not allow this. */
export class Forbidden extends HubError {
  name = "Forbidden";
  status = 403;
}

/** Something that was named does not exist. */
export class NotFound extends HubError {
  name = "NotFound";
  status = 404;
}

/** The request does not fit the hub's present state. */
export class Conflict extends HubError {
  name = "Conflict";
  status = 409;
}

/** The request is over a limit of size. */
export class TooLarge extends HubError {
  name = "TooLarge";
  status = 413;
}

/** No window or slice fits the budget. */
export class BudgetTooSmall extends HubError {
  name = "BudgetTooSmall";
  status = 422;
}

/** The token is over its rate. */
export class TooManyRequests extends HubError {
  name = "TooManyRequests";
  status = 429;
}

/** The hub did not answer, or something that it needs did not. */
export class Unavailable extends HubError {
  name = "Unavailable";
  status = 503;
}

/** @type {Record<number, typeof HubError | undefined>} */
export const BY_STATUS = {
  400: BadRequest,
  401: Unauthorized,
  403: Forbidden,
  404: NotFound,
  409: Conflict,
  413: TooLarge,
  422: BudgetTooSmall,
  429: TooManyRequests,
  // A load balancer answers with 502 or 504 for a hub that is away.
  502: Unavailable,
  503: Unavailable,
  504: Unavailable,
};
