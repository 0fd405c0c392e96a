// Jest's own matchers and mock functions. The build packs this file and all that it imports into jest.cjs.
import { expect } from "expect";
import { ModuleMocker } from "jest-mock";

export { withGlobal as timersOf } from "@sinonjs/fake-timers";

const mocker = new ModuleMocker(globalThis);
const METHODS = "fn spyOn replaceProperty isMockFunction mocked clearAllMocks resetAllMocks restoreAllMocks";

export const api = { expect };
export const mocking = Object.fromEntries(METHODS.split(" ").map((name) => [name, mocker[name].bind(mocker)]));

/** What `expect.assertions` and `expect.hasAssertions` have against the test that has just run. */
export function endOfTest() {
  return expect.extractExpectedAssertionsErrors()[0]?.error;
}
