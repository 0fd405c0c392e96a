// Vitest's own matchers and mock functions. The build packs this file and all that it imports into vitest.cjs.
import * as matchers from "@vitest/expect";
import { clearAllMocks, fn, isMockFunction, resetAllMocks, restoreAllMocks, spyOn } from "@vitest/spy";

export { withGlobal as timersOf } from "@sinonjs/fake-timers";

const { chai, getState, setState } = matchers;
const { JestExtend, JestChaiExpect, ChaiStyleAssertions, JestAsymmetricMatchers } = matchers;
for (const plugin of [JestExtend, JestChaiExpect, ChaiStyleAssertions, JestAsymmetricMatchers]) chai.use(plugin);

const FRESH = { assertionCalls: 0, isExpectingAssertions: false, expectedAssertionsNumber: null };

function expect(value, message) {
  setState({ assertionCalls: getState(expect).assertionCalls + 1 }, expect);
  return chai.expect(value, message);
}

Object.assign(expect, chai.expect, globalThis[matchers.ASYMMETRIC_MATCHERS_OBJECT], {
  getState: () => getState(expect),
  setState: (state) => setState(state, expect),
  extend: (added) => chai.expect.extend(expect, added),
  addEqualityTesters: matchers.addCustomEqualityTesters,
  // A test fails either way, and only its first failure is shown.
  soft: expect,
  unreachable: (message = "This should not be reached.") => chai.assert.fail(message),
  assertions: (count) => setState({ expectedAssertionsNumber: count }, expect),
  hasAssertions: () => setState({ isExpectingAssertions: true }, expect),
});
Object.defineProperty(globalThis, matchers.GLOBAL_EXPECT, { value: expect });
setState(FRESH, expect);
expect.extend(matchers.customMatchers);

export const api = { expect, assert: chai.assert, should: chai.should, chai };
export const mocking = {
  ...{ fn, spyOn, isMockFunction, clearAllMocks, resetAllMocks, restoreAllMocks },
  mocked: (value) => value,
};

/** What `expect.assertions` and `expect.hasAssertions` have against the test that has just run. */
export function endOfTest() {
  const { assertionCalls: made, expectedAssertionsNumber: wanted, isExpectingAssertions } = getState(expect);
  setState(FRESH, expect);
  const isWrong = wanted === null ? isExpectingAssertions && made === 0 : made !== wanted;
  return isWrong ? new Error(`The test expected ${wanted ?? "some"} assertions, and made ${made}.`) : undefined;
}
