// The review's only script: it opens replays, and scrolls each long program to its marked line.

for (const button of document.querySelectorAll("button[data-page]")) {
  button.addEventListener("click", () => {
    const page = new Blob([button.getAttribute("data-page") ?? ""], { type: "text/html" });
    open(`${URL.createObjectURL(page)}#start`);
  });
}

for (const code of document.querySelectorAll(".code")) {
  const line = code.querySelector(".guilty");
  if (line instanceof HTMLElement) code.scrollTop = line.offsetTop - code.clientHeight / 2;
}
