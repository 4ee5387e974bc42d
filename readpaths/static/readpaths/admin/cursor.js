// Puts the cursor back where it was when a dialog hands the focus back to a text.
// Chromium loses it if the dialog is closed with the mouse.

addEventListener("focusout", ({ target: text, relatedTarget }) => {
  const dialog = relatedTarget?.closest("dialog");
  if (!dialog || dialog.contains(text) || text.selectionStart == null) return;
  const selection = [text.selectionStart, text.selectionEnd, text.selectionDirection];
  const restore = () => document.activeElement === text && text.setSelectionRange(...selection);
  // Capturing, so as to come before whoever waits for the dialog's answer.
  dialog.addEventListener("close", restore, { once: true, capture: true });
});
