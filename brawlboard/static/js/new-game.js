// Takes what has been typed along to the form for another number of players.

for (const link of document.querySelectorAll("[data-seats]")) {
  link.addEventListener("click", () => {
    const form = document.getElementById("new-game");
    const query = new URLSearchParams(link.search);
    for (const field of form.elements) query.delete(field.name);
    for (const [name, value] of new FormData(form)) {
      if (value && name !== "csrfmiddlewaretoken") query.set(name, value);
    }
    link.search = query;
  });
}
