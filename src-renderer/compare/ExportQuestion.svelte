<script lang="ts">
  /** The answer is undefined if the user cancels. */
  const { onanswer }: { onanswer: (keepTruth: boolean | undefined) => void } = $props();
</script>

<dialog
  aria-labelledby="export-question"
  onclose={() => onanswer(undefined)}
  {@attach (dialog) => dialog.showModal()}
>
  <h3 id="export-question">This run was a test</h3>
  <p>
    Its mask hid entries whose true values you have. Which should the exported file hold there? Real gaps are
    filled either way.
  </p>
  <div>
    <button class="button primary" onclick={() => onanswer(true)}>The true values</button>
    <button class="button" onclick={() => onanswer(false)}>The run’s guesses</button>
    <button class="button" onclick={() => onanswer(undefined)}>Cancel</button>
  </div>
</dialog>

<style>
  dialog {
    width: 420px;
    margin: auto;
    padding: 20px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
    color: inherit;
  }

  dialog::backdrop {
    background: rgb(0 0 0 / 35%);
  }

  h3 {
    margin-bottom: 6px;
    font-size: 15px;
    font-weight: 600;
  }

  div {
    display: flex;
    flex-direction: row-reverse;
    gap: 8px;
    margin-top: 18px;
  }
</style>
