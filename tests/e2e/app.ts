import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { _electron, test as base, expect } from '@playwright/test';

export { expect };

/** The tests of endurance are a tenth of their full length, unless LONG is set. */
export const SHARE = process.env.LONG ? 1 : 0.1;

/** The real app, with only the native dialogs replaced, because Playwright cannot see those. */
export class App {
  static async launch(profile, ...files) {
    const electron = await _electron.launch({ args: ['.', `--user-data-dir=${profile}`, ...files] });
    await electron.evaluate(({ dialog }) => {
      const answers = (globalThis.answers = { open: [], save: undefined, button: 1, asked: [] });
      dialog.showOpenDialog = async () => ({ canceled: answers.open.length === 0, filePaths: answers.open });
      dialog.showSaveDialog = async () => ({ canceled: !answers.save, filePath: answers.save });
      dialog.showMessageBox = async (_window, { message }) => {
        answers.asked.push(message);
        return { response: answers.button };
      };
    });
    const app = new App(electron, await electron.firstWindow());
    await app.page.getByRole('navigation').waitFor();
    return app;
  }

  /** Uncaught errors in the page or the main process, and refusals by the content policy. */
  faults = [];

  constructor(electron, page) {
    this.electron = electron;
    this.page = page;
    electron.on('console', (message) => message.type() === 'error' && this.faults.push(message.text()));
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.faults.push(message.text()));
  }

  answer(answers) {
    return this.electron.evaluate((_electron, given) => Object.assign(globalThis.answers, given), answers);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async example(name) {
    await this.page.getByRole('button', { name }).click();
    await this.page.getByRole('heading', { level: 1 }).and(this.page.locator('header *')).waitFor();
  }

  /** Chooses the item of the native menu that has this id: a command or a theme. */
  menu(id) {
    return this.electron.evaluate(
      ({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(),
      id,
    );
  }

  resize(width, height) {
    return this.electron.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(...size),
      [width, height],
    );
  }

  /** Makes one of the page's own calls to the main process. */
  async call(name, argument) {
    const { value, error } = await this.page.evaluate(
      (call) => window.lacuna.call(...call),
      [name, argument],
    );
    if (error) throw new Error(error);
    return value;
  }

  /** What the main process holds. */
  project() {
    return this.call('project');
  }

  async stopWork() {
    await this.call('stopAllRuns');
    for (const { id, state } of (await this.project()).studies)
      if (state === 'running') await this.call('stopStudy', { id });
  }

  /** Starts an import and leaves its preview open. */
  async choose(...paths) {
    await this.answer({ open: paths });
    await this.button('Import data').click();
  }

  /** Imports a file that has a preview, as it was understood. */
  async import(path) {
    await this.choose(path);
    await this.confirm();
  }

  async confirm(action = 'Import') {
    await this.button(action).click();
    await expect(this.page.getByRole('dialog')).toHaveCount(0);
  }

  async attach(button, path) {
    await this.answer({ open: [path] });
    await this.button(button).click();
  }

  async select(choices) {
    for (const [label, option] of Object.entries(choices))
      await this.page.getByRole('combobox', { name: label, exact: true }).selectOption(option);
  }

  async open(path) {
    await this.answer({ open: [path] });
    await this.button('Open project').click();
  }

  /** Drags real files onto the window, as the system would. */
  async drop(...files) {
    const devtools = await this.page.context().newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await devtools.send('Input.dispatchDragEvent', {
        type,
        x: 500,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  async save(path) {
    await this.answer({ save: path });
    await this.page.keyboard.press('ControlOrMeta+s');
    await expect(this.page.getByRole('status')).toContainText('Saved');
  }

  async complete(method, parameters = {}) {
    await this.page.getByLabel('Method', { exact: true }).selectOption(method);
    for (const [label, value] of Object.entries(parameters)) {
      await this.page.getByLabel(label, { exact: true }).fill(value);
    }
    await this.button('Complete').click();
  }

  row(run) {
    return this.page.getByRole('row').filter({ has: this.page.getByLabel(`Show ${run}`, { exact: true }) });
  }

  /** Returns the bytes written. `choices` are made in the export dialog. */
  async export(what, path, choices = {}) {
    await this.answer({ save: path });
    await this.button(`Export ${what}`).click();
    await this.select(choices);
    await this.page.getByRole('dialog').getByRole('button', { name: 'Export…' }).click();
    await expect(this.page.getByRole('status')).toContainText(`Exported ${path.split(/[\\/]/).pop()}`);
    return readFileSync(path);
  }

  pane(name) {
    return this.page.locator(`canvas[aria-label="${name}"][aria-busy="false"]`);
  }

  pixelsOf(name) {
    return this.pane(name).evaluate((canvas) => canvas.toDataURL());
  }

  /** Drags through points given as shares of the pane's width and height. */
  async drag(pane, ...points) {
    const { x, y, width, height } = await this.pane(pane).boundingBox();
    const { mouse } = this.page;
    await mouse.move(x + points[0][0] * width, y + points[0][1] * height);
    await mouse.down();
    for (const [across, down] of points.slice(1))
      await mouse.move(x + across * width, y + down * height, { steps: 5 });
    await mouse.up();
  }

  async hideAtRandom(percent) {
    await this.page.getByLabel('Percent to hide').fill(String(percent));
    await this.button('Hide at random').click();
    await expect.poll(() => this.hiddenCount()).toBeGreaterThan(0);
  }

  async hiddenCount() {
    const { items, view } = await this.project();
    const item = items.find(({ id }) => id === view.item);
    return item?.masks.find(({ id }) => id === item.activeMask).count;
  }

  /** Checks what is on show with axe, in both themes. With SHOTS set to a folder, saves screenshots there too. */
  async review(name) {
    const { page } = this;
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode(true).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      const found = serious.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
      expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
      if (process.env.SHOTS)
        await page.screenshot({ path: `${process.env.SHOTS}/${name}-${colorScheme}.png` });
    }
  }

  /** Waits until the open dataset has this many runs, all ended, and returns them. */
  async ended(count) {
    const runs = async () => {
      const { items, view } = await this.project();
      return items.find(({ id }) => id === view.item)?.runs ?? [];
    };
    await expect
      .poll(async () => (await runs()).map(({ state }) => state), { intervals: [100] })
      .toEqual(Array(count).fill('done'));
    return runs();
  }

  /** As a crash or a power cut would. */
  async kill() {
    const process = this.electron.process();
    const ended = once(process, 'exit');
    process.kill('SIGKILL');
    await ended;
    this.isGone = true;
  }

  async close() {
    if (this.isGone) return;
    this.isGone = true;
    await this.answer({ button: 1 });
    await this.electron.close();
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures needed from this pattern
  async launch({}, use, info) {
    const running = [];
    await use(async (...files) => {
      await running.pop()?.close();
      running.push(await App.launch(info.outputPath('profile'), ...files));
      return running[0];
    });
    await running.pop()?.close();
  },
  async app({ launch }, use) {
    const app = await launch();
    await use(app);
    expect(app.faults).toEqual([]);
  },
});
