import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';

/** Ends the output with the line that .ci/run counts. */
export default class CountReporter implements Reporter {
  private passed = 0;
  private failed = 0;

  onTestEnd(_: TestCase, { status }: TestResult) {
    if (status === 'passed') this.passed++;
    else if (status !== 'skipped') this.failed++;
  }

  async onExit() {
    console.log(`${this.passed} passed, ${this.failed} failed`);
  }
}
