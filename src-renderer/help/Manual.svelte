<script lang="ts">
  import { tick } from 'svelte';
  import type { ManualPage } from '../../src-main/api/sharing';
  import { app } from '../state.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import './manual.css';

  const { onclose }: { onclose: () => void } = $props();

  let pages = $state.raw<(ManualPage & { words: string })[]>([]);
  let wanted = $state<string>();
  let search = $state('');
  let article = $state<HTMLElement>();

  const phrase = $derived(search.trim().toLowerCase());
  const found = $derived(pages.filter(({ words }) => words.includes(phrase)));
  const page = $derived(found.find(({ file }) => file === wanted) ?? found.at(0));

  const wordsOf = (html: string): string =>
    new DOMParser().parseFromString(html, 'text/html').body.textContent.toLowerCase();
  void app
    .request('manual')
    .then((all = []) => (pages = all.map((one) => ({ ...one, words: wordsOf(one.html) }))));

  /** As in the links of a Markdown file. */
  const anchorOf = (heading: Element): string =>
    heading.textContent
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-');

  /** The window cannot leave the app, so an address outside the manual is copied instead. */
  async function follow(event: MouseEvent): Promise<void> {
    const address = (event.target as Element).closest('a')?.getAttribute('href');
    if (!address) return;
    event.preventDefault();
    const [file, anchor] = address.split('#');
    if (file && !pages.some((one) => one.file === file)) {
      await app.request('copyText', { text: address });
      return app.announce(`Copied ${address}.`);
    }
    [wanted, search] = [file || page?.file, ''];
    await tick();
    [...(article?.querySelectorAll('h2, h3, h4') ?? [])]
      .find((heading) => anchorOf(heading) === anchor)
      ?.scrollIntoView();
  }

  /** Marks the phrase wherever it stands, and shows the first place. */
  function highlight(element: HTMLElement): () => void {
    const ranges: Range[] = [];
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); phrase && node; node = walker.nextNode()) {
      const text = node.textContent?.toLowerCase() ?? '';
      for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + phrase.length);
        ranges.push(range);
      }
    }
    CSS.highlights.set('found', new Highlight(...ranges));
    ranges.at(0)?.startContainer.parentElement?.scrollIntoView({ block: 'center' });
    return () => CSS.highlights.delete('found');
  }
</script>

<Dialog title="Lacuna manual" large cancel="Close" oncancel={onclose}>
  <div>
    <nav aria-label="Pages of the manual">
      <input type="search" aria-label="Search the manual" placeholder="Search" bind:value={search} />
      {#each found as { file, title } (file)}
        <button aria-current={file === page?.file && 'page'} onclick={() => (wanted = file)}>{title}</button>
      {/each}
    </nav>
    {#if page}
      {#key page}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions (it scrolls, and its links take the keyboard) -->
        <article
          class="manual"
          aria-label={page.title}
          tabindex="0"
          bind:this={article}
          onclick={follow}
          {@attach highlight}
        >
          <!-- eslint-disable-next-line svelte/no-at-html-tags -- the app's own pages, made when it was built -->
          {@html page.html}
        </article>
      {/key}
    {:else if pages.length > 0}
      <p class="muted">No page holds “{search.trim()}”.</p>
    {/if}
  </div>
</Dialog>

<style>
  div {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 190px minmax(0, 1fr);
    gap: 20px;
    min-height: 0;
  }

  nav {
    display: flex;
    flex-direction: column;
    gap: 1px;
    overflow-y: auto;
  }

  input {
    flex: none;
    margin-bottom: 8px;
  }

  button {
    flex: none;
    padding: 5px 8px;
    text-align: left;
    white-space: normal;
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-current='page'] {
    background: var(--accent-soft);
    font-weight: 600;
  }
</style>
