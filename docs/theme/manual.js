// Browsers do not let a page that is opened from a disk run the search, so hide its box there.
if (location.protocol === "file:") document.getElementById("rtd-search-form").hidden = true;
