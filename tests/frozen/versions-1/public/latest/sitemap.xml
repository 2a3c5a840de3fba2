<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://example.org/1.0/</loc></url>
<url><loc>https://example.org/1.0/gone/</loc></url>
</urlset>
