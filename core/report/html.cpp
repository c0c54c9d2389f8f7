#include "core/report/html.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace taxo::html {
namespace {

constexpr std::string_view kStyle = R"css(
:root { color-scheme: light dark; --page: #fff; --text: #1c2333; --muted: #667088; --line: #e3e6ec;
        --accent: #2563c9; --loss: #e39b62; }
@media (prefers-color-scheme: dark) {
  :root { --page: #1b1e25; --text: #e5e8ef; --muted: #9aa3b6; --line: #373d4b; --accent: #6ea2f5; --loss: #c67c42; }
}
body { margin: 2.5rem auto; padding: 0 1rem; max-width: 58rem; background: var(--page); color: var(--text);
       font: 14px/1.5 Inter, system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin-bottom: 0; }
h2 { margin: 2.5rem 0 .5rem; font-size: 1.15rem; }
small, th, .muted { color: var(--muted); font-weight: normal; }
table { width: 100%; border-collapse: collapse; margin-bottom: 1rem; }
th, td { padding: .3rem .5rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
th:first-child, td:first-child { text-align: left; white-space: normal; width: 40%; }
.figures { display: flex; flex-wrap: wrap; gap: 1rem 3rem; margin: 1.5rem 0; }
.figures b { display: block; font-size: 1.8rem; line-height: 1.2; }
.meter { display: inline-block; width: 6rem; height: .5rem; border-radius: .25rem; background: var(--line); overflow: hidden; }
.meter i { display: block; height: 100%; background: var(--accent); }
.meter.loss i { background: var(--loss); }
.value { display: inline-block; min-width: 3.2rem; text-align: right; }
summary, .leaf { padding: .25rem 0; border-bottom: 1px solid var(--line); }
summary { cursor: pointer; }
.leaf { padding-left: 1.05em; }
details > details, details > .leaf { margin-left: 1.2rem; }
.aside { float: right; margin-left: 1rem; }
svg { max-width: 22rem; }
svg text { fill: var(--muted); font-size: 11px; }
)css";

}  // namespace

std::string escaped(std::string_view text) {
    std::string result;
    for (const char byte : text) {
        if (std::string_view("&<>\"'").find(byte) != std::string_view::npos)
            result += fmt::format("&#{};", static_cast<int>(byte));
        else
            result += byte;
    }
    return result;
}

std::string page(std::string_view title, std::string_view body) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title><style>{1}</style></head>
<body><h1>{0}</h1>
{2}</body></html>
)",
                       title, kStyle, body);
}

std::string section(std::string_view heading, std::string_view body) {
    return body.empty() ? "" : fmt::format("<h2>{}</h2>\n{}\n", heading, body);
}

std::string table(const std::vector<std::string>& headings,
                  const std::vector<std::vector<std::string>>& rows) {
    if (rows.empty()) return {};
    std::string result = fmt::format("<table><tr><th>{}</th></tr>\n", fmt::join(headings, "</th><th>"));
    for (const auto& row : rows) result += fmt::format("<tr><td>{}</td></tr>\n", fmt::join(row, "</td><td>"));
    return result + "</table>\n";
}

std::string meter(double share, std::string_view text, bool loss) {
    return fmt::format(
        R"(<span class="meter{}"><i style="width:{:.1f}%"></i></span><span class="value">{}</span>)",
        loss ? " loss" : "", 100 * share, text);
}

}  // namespace taxo::html
