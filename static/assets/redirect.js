// Follows a redirect with the query and the section of the old address, which a `refresh` would drop.
// Where the target names its own, that wins.
{
  const target = new URL(document.currentScript?.dataset.target ?? "", location.href);
  target.search ||= location.search;
  target.hash ||= location.hash;
  location.replace(target);
}
