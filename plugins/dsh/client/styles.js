// The page's styles, in dsh's own colours and fonts.

export const STYLES = `
  .gm { display: flex; flex-direction: column; gap: 12px; width: 100%; max-width: 760px; box-sizing: border-box;
    color: var(--dsw-alias-label-primary); font-size: 13px; line-height: 20px; }
  .gm-tab { margin: 0 auto; padding: 20px 24px 180px; }
  .gm :is(h2, p, ul, dl, dd, pre) { margin: 0; padding: 0; }
  .gm h2 { font-size: 18px; font-weight: 600; line-height: 26px; }
  .gm ul { display: flex; flex-direction: column; gap: 8px; list-style: none; }
  .gm :is(code, pre) { font: 12px/18px var(--ds-font-family-code); overflow-wrap: anywhere; }
  .gm :is(button, input, select, textarea) { box-sizing: border-box; color: inherit; font: inherit; }
  .gm :is(input, select, textarea, button) { padding: 5px 10px; border: 1px solid var(--dsw-alias-border-l2);
    border-radius: 8px; background: var(--dsw-alias-bg-layer-1); }
  .gm :is(button, summary, select) { cursor: pointer; }
  .gm button { flex: none; border-radius: 16px; padding: 5px 12px; }
  .gm button:hover, .gm summary:hover { background: var(--dsw-alias-interactive-bg-hover); }
  .gm :focus-visible { outline: 2px solid var(--dsw-alias-state-business-primary); outline-offset: -1px; }
  .gm button[aria-pressed=true] { background: var(--dsw-alias-interactive-bg-active); border-color: transparent; }
  .gm button[type=submit] { border-color: transparent; background: var(--dsw-alias-button-primary-fill);
    color: var(--dsw-alias-label-primary-foreground); }
  .gm button:disabled { opacity: .4; cursor: default; }
  .gm textarea { flex: 1; min-width: 160px; max-height: 160px; resize: none; field-sizing: content; }
  .gm-row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; }
  .gm-grow { flex: 1; min-width: 90px; }
  .gm-faint, .gm dt { color: var(--dsw-alias-label-tertiary); }
  .gm-tabs { display: flex; gap: 22px; border-bottom: 1px solid var(--dsw-alias-border-l2); }
  .gm .gm-tabs button { margin-bottom: -1px; padding: 7px 1px; border: 0; border-bottom: 2px solid transparent;
    border-radius: 0; background: none; color: var(--dsw-alias-label-tertiary); }
  .gm .gm-tabs [aria-selected=true] { border-color: currentColor; color: inherit; }
  .gm details { overflow: hidden; border: 1px solid var(--dsw-alias-border-l2); border-radius: 10px;
    background: var(--dsw-alias-bg-layer-3); }
  .gm summary { display: flex; flex-direction: column; gap: 4px; padding: 9px 14px; }
  .gm summary::-webkit-details-marker { display: none; }
  .gm summary .gm-row { font-size: 12px; }
  .gm-text { font-size: 14px; white-space: pre-wrap; overflow-wrap: anywhere; }
  .gm details:not([open]) .gm-text { max-height: 60px; overflow: hidden; }
  .gm dl, .gm pre { padding: 10px 14px; border-top: 1px solid var(--dsw-alias-border-l2); }
  .gm dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 14px; overflow-wrap: anywhere; }
  .gm pre { position: relative; max-height: 360px; overflow: auto; white-space: pre-wrap; }
  .gm-state { white-space: nowrap; color: var(--dsw-alias-label-secondary); }
  .gm-state::before { content: ''; display: inline-block; width: 7px; height: 7px; margin: 0 5px 1px 0;
    border-radius: 50%; background: var(--tone); }
  .gm-note { padding: 8px 12px; border-radius: 8px; overflow-wrap: anywhere; font-size: 13px; line-height: 20px;
    color: var(--dsw-alias-label-primary); background: color-mix(in srgb, var(--tone) 12%, var(--dsw-alias-bg-base)); }
  :is(.gm-text, .gm-note, .gm-command, .gm dd) code { padding: 1px 4px; border-radius: 4px; font: 12px var(--ds-font-family-code);
    background: var(--dsw-alias-interactive-bg-hover); user-select: all; }
  .gm-dock { box-sizing: border-box; width: calc(100% - 32px); max-width: 712px; margin: 0 auto 8px; }
  .gm-reply { display: flex; align-items: flex-start; gap: 12px; }
  .gm-reply > div { flex: 1; max-height: 160px; overflow: auto; white-space: pre-wrap; }
  .gm-reply button { padding: 0; border: 0; background: none; color: var(--dsw-alias-label-secondary); font: inherit;
    cursor: pointer; }
  .gm-cut { display: block; margin: 6px 0; padding-top: 2px; border-top: 1px dashed var(--dsw-alias-state-warn-primary);
    color: var(--dsw-alias-state-warn-primary); user-select: none; }
  .gm-good { --tone: var(--dsw-alias-state-success-primary); }
  .gm-warn { --tone: var(--dsw-alias-state-warn-primary); }
  .gm-bad { --tone: var(--dsw-alias-state-error-primary); }
  .gm-idle { --tone: var(--dsw-alias-label-caption); }
`
