/** Runs one simulated knockout at a time, from the coordinator's stream. */

/** @import { CoordinatorService, RunKnockoutRequest } from "umpire/coordinator" */
/** @import { Service } from "../../shared/net/service.js" */

/** @typedef {Required<Pick<RunKnockoutRequest, "teamsPerMatch" | "numberOfTeams" | "maxDelayMs">>} Knockout */

const MOST_TEAMS = 262_144;
/** A stream that is already buffered never yields by itself, and would starve clicks and painting. */
const MATCHES_BETWEEN_PAUSES = 2048;

export class Simulator {
  #coordinator;
  #view;
  #running = new AbortController();

  /**
   * @param {Service<CoordinatorService>} coordinator
   * @param {import("./knockout-view.js").KnockoutView} view
   */
  constructor(coordinator, view) {
    this.#coordinator = coordinator;
    this.#view = view;
  }

  /**
   * Cancels the knockout under way, and plays this one.
   *
   * @param {Knockout} knockout
   */
  async run(knockout) {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#view.start(matchesByRound(knockout));
    try {
      let played = 0;
      for await (const { matchCompleted, finished } of this.#coordinator.stream("RunKnockout", knockout, signal)) {
        if (signal.aborted) return;
        if (finished) this.#view.finish(finished.winner.name);
        if (!matchCompleted) continue;
        this.#view.complete(matchCompleted.round, matchCompleted.match, matchCompleted.winner.name);
        if (++played % MATCHES_BETWEEN_PAUSES === 0) await new Promise((resolve) => setTimeout(resolve));
      }
    } catch (error) {
      if (!signal.aborted) this.#view.fail(error);
    }
  }
}

/**
 * Worked out here so that the squares need not wait for the server. It is empty for numbers that
 * make no knockout, and the server says what is wrong with those.
 *
 * @param {Knockout} knockout
 */
function matchesByRound({ teamsPerMatch, numberOfTeams }) {
  if (!Number.isInteger(teamsPerMatch) || teamsPerMatch < 2 || numberOfTeams > MOST_TEAMS) return [];
  const rounds = [];
  for (let matches = numberOfTeams / teamsPerMatch; matches >= 1; matches /= teamsPerMatch) rounds.push(matches);
  return rounds[rounds.length - 1] === 1 ? rounds : [];
}
