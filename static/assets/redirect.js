// Follows a redirect with the query and the section of the old address, which a `refresh` would drop.
location.replace(document.currentScript?.dataset.target + location.search + location.hash);
