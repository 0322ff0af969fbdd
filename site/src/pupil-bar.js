// The bar with the pupil's name and "Hand in", and the small dialogs that it opens.

import { BUILD } from "./build.js";
import { button, fill, h } from "./dom.js";
import * as handIn from "./hand-in.js";
import { carried, carry } from "./offline.js";
import {
  CURRENT,
  choose,
  forget,
  hasCode,
  knownPupils,
  LONGEST_NAME,
  moveWork,
  pupilNamed,
} from "./pupils.js";
import { _, addressOf, LANGUAGE } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Pupil } from "./pupils.js" */

const NEXT_STEP = "next step"; // what to do once the page has been loaded for another pupil

/** Call this once the page is drawn. */
export function takeNextStep() {
  const step = carried(NEXT_STEP);
  if (step === "name") askName(false);
  if (step === "hand in" && CURRENT) deliver(CURRENT);
}

export function pupilBar() {
  return h(
    "div",
    { className: "row pupil" },
    CURRENT
      ? button(CURRENT.name, () => showWork(/** @type {Pupil} */ (CURRENT)), "name")
      : button(_("Give your name"), () => askName(false)),
    button(_("Hand in"), () => (CURRENT ? deliver(CURRENT) : askName(true))),
    CURRENT && button(_("Next pupil"), nextPupil),
  );
}

/**
 * Open a dialog, and return its body, which is read aloud when it changes.
 * @param {string} title
 * @param {Child[]} children
 */
function dialog(title, ...children) {
  for (const other of document.querySelectorAll("dialog")) other.close();
  const body = h("div", { ariaLive: "polite" }, ...children);
  const element = h(
    "dialog",
    { className: "small-dialog", ariaLabel: title },
    h("h2", {}, title),
    body,
  );
  element.append(button(_("Close"), () => element.close()));
  element.onclose = () => element.remove();
  document.body.append(element);
  element.showModal();
  return body;
}

/** @param {string} text */
const trouble = (text) => h("p", { className: "notice bad" }, text);

/** @param {boolean} handsIn Whether to hand the work in once the name is known. */
function askName(handsIn) {
  const name = h("input", {
    required: true,
    pattern: ".*\\S.*",
    maxLength: LONGEST_NAME,
    autocomplete: "off",
  });
  const isMine = h("input", { type: "checkbox", checked: true });
  const form = h(
    "form",
    {},
    h("label", {}, _("Your first name and surname"), name),
    hasCode("") &&
      h("label", {}, isMine, " ", _("The programs that were written here without a name are mine")),
    h("button", { className: "primary" }, _("Continue")),
  );
  const body = dialog(_("Who are you?"), form, openingButton());
  form.onsubmit = (event) => {
    event.preventDefault();
    const pupil = pupilNamed(name.value);
    if (choose(pupil)) {
      if (isMine.checked) moveWork("", pupil.id);
      if (handsIn) carry(NEXT_STEP, "hand in");
      location.reload();
    } else if (handsIn) deliver(pupil);
    else
      body.append(
        trouble(_("The browser could not keep your name: its storage is full or turned off.")),
      );
  };
}

function openingButton() {
  const picker = h("input", { type: "file", hidden: true });
  picker.onchange = () => picker.files?.[0] && openWork(picker.files[0]);
  return h(
    "p",
    {},
    button(_("Open my work from a file"), () => picker.click()),
    picker,
  );
}

/** @param {File} file */
export async function openWork(file) {
  const refusal = await handIn.open(file);
  if (refusal) dialog(_("Open my work from a file"), trouble(refusal));
  else location.reload();
}

/** @param {Pupil} pupil */
function showWork(pupil) {
  const erase = () => {
    if (
      !confirm(_("Delete all of {name}'s work from this browser, for good?", { name: pupil.name }))
    )
      return;
    forget(pupil.id);
    nextPupil();
  };
  dialog(
    pupil.name,
    h(
      "p",
      {},
      _("Your work is kept in this browser. A file carries it to another computer or address."),
    ),
    h(
      "p",
      {},
      button(_("Save my work as a file"), () => handIn.save(pupil)),
    ),
    openingButton(),
    h("p", {}, button(_("Delete my work from this browser"), erase)),
  );
}

function nextPupil() {
  if (!choose(null) && knownPupils().length) return;
  carry(NEXT_STEP, "name");
  location.replace(addressOf(null));
}

/** @param {Pupil} pupil */
async function deliver(pupil) {
  const programs = handIn.programs();
  if (!programs.length)
    return dialog(_("Hand in"), h("p", {}, _("Write a program first, or open its file.")));
  const names = new Set(programs.map(({ problem, suffix }) => problem + suffix));
  const list = h("p", {}, h("b", {}, pupil.name), `: ${[...names].join(", ")}`);
  const saved = () => {
    const name = handIn.save(pupil);
    const text = _("Your work is saved as the file {name}. Give that file to your coach.", {
      name,
    });
    return dialog(_("Hand in"), list, h("p", { className: "notice" }, text));
  };
  if (!BUILD.takesHandIns) return saved();
  const body = dialog(_("Hand in"), list, h("p", {}, _("Sending…")));
  const { arrived, number, error } = await handIn.send(pupil);
  if (!arrived || !number) {
    const cause = `${_("Nothing was handed in.")} ${error ?? ""}`;
    const ways = [
      button(_("Try again"), () => deliver(pupil)),
      button(_("Save my work as a file"), saved),
    ];
    return fill(body, list, trouble(cause), h("p", { className: "row" }, ...ways));
  }
  const time = new Date(arrived).toLocaleString(LANGUAGE, {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  const receipt = _("Your coach has received it. Receipt {number}, {time}.", { number, time });
  return fill(body, list, h("p", { className: "notice good" }, receipt));
}
