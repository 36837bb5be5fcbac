import { visible } from "../../util/escape";

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

interface OfflinePage {
  title: string;
  style: string;
  /** HTML. */
  body: string;
  /** What the script reads, as JSON in the element with this id. */
  data: { id: string; value: unknown };
  script: string;
}

/** One file that can load nothing. */
export const offlinePage = ({ title, style, body, data, script }: OfflinePage): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${htmlText(title)} · Probe Lab</title>
<style>${style}</style>
</head>
<body>
${body}
<script type="application/json" id="${data.id}">${JSON.stringify(data.value).replaceAll("<", "\\u003c")}</script>
<script>${script.replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>
</body>
</html>
`;

/** A user's text, for an element or an attribute. */
export const htmlText = (text: string): string =>
  visible(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
