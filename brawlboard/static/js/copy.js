// The Copy button. navigator.clipboard needs HTTPS, which a venue's wifi does not have.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => {
    const { copy, done, failed } = button.dataset;
    document.getElementById(copy).select();
    document.getElementById(`${copy}-status`).textContent = document.execCommand("copy") ? done : failed;
  });
}
