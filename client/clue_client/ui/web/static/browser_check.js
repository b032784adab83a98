// Shows a notice in place of the page, in a browser that is too old for it. Such a browser may not
// even parse page.js, so this is a file of its own, and keeps to ECMAScript 3.
var isBrowserTooOld = !(
  window.WebSocket &&
  window.BigInt &&
  window.HTMLDialogElement &&
  window.CSS &&
  CSS.supports("selector(:has(*))") &&
  CSS.supports("height", "1dvh")
);

if (isBrowserTooOld) {
  (function () {
    var at;
    var parts = document.body.children;
    for (at = 0; at < document.styleSheets.length; at++) document.styleSheets[at].disabled = true;
    for (at = 0; at < parts.length; at++) parts[at].style.display = "none";
    document.getElementById("too-old").style.display = "block";
    document.getElementById("too-old").removeAttribute("hidden");
  })();
}
