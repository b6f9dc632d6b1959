// Renders responses side by side, each at a phone's width, with slack-blocks-to-jsx, which
// only resembles Slack. It needs chromium on PATH. From this directory:
//
//   npm install --no-package-lock
//   node render.cjs ../answer.png ../../bot/testdata/{decode,shared}.json
const { execFileSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const { createElement } = require('react');
const { renderToStaticMarkup } = require('react-dom/server');
const { Message } = require('slack-blocks-to-jsx');

const [picture, ...files] = process.argv.slice(2);
const phoneWidth = 390;
const logo = 'data:image/svg+xml,' + encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 36 36"><rect width="36" height="36" fill="#1f3a5f"/>' +
  '<text x="18" y="26" font-size="22" font-family="sans-serif" fill="#fff" text-anchor="middle">%</text></svg>');

function phone(file) {
  const golden = JSON.parse(fs.readFileSync(file, 'utf8').replace(/\\u003c@U0YOU\\u003e/g, '@you'));
  const message = createElement(Message, { name: 'urlbot', logo, time: new Date(2027, 0, 1, 9, 30), blocks: golden.blocks ?? golden });
  return `<div class="phone">${renderToStaticMarkup(message)}</div>`;
}

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'urlbot-picture'));
const page = path.join(dir, 'page.html');
fs.writeFileSync(page, `<!doctype html><meta charset="utf-8">
<style>${fs.readFileSync(require.resolve('slack-blocks-to-jsx/dist/style.css'))}
body { margin: 0; display: flex; background: #fff; font-family: Lato, sans-serif }
.phone { flex: none; box-sizing: border-box; width: ${phoneWidth}px; padding: 12px; border: 1px solid #ddd; overflow: hidden }
.phone div { min-width: 0 }</style>
<body>${files.map(phone).join('')}<script>document.title = document.body.offsetHeight</script>`);

const chromium = (...args) => execFileSync('chromium', [
  '--headless', '--disable-gpu', '--no-first-run', '--disable-background-networking', '--disable-component-update',
  '--disable-sync', '--hide-scrollbars', `--user-data-dir=${dir}`, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ...args, `file://${page}`,
], { stdio: ['ignore', 'pipe', 'ignore'] }).toString();

const width = phoneWidth * files.length;
const height = chromium(`--window-size=${width},600`, '--dump-dom').match(/<title>(\d+)/)[1];
chromium(`--window-size=${width},${height}`, '--force-device-scale-factor=1.5', `--screenshot=${path.resolve(picture)}`);
fs.rmSync(dir, { recursive: true });
