// Lays out the blocks of document.py. Every text arrives as a JSON string, and is never evaluated.

#let data = json("data.json")
#let dossier = data.content
// The page and height of each item, from a first run. Links to labels would make Typst lay the
// whole document out three times, and keep all three in memory.
#let places = data.places
#let ink = (
  link: rgb("#1a4f8b"), quiet: luma(85), good: rgb("#17663a"), doubt: rgb("#8a5300"),
  bad: rgb("#b3261e"), rule: luma(190), shade: luma(243),
)
#let mono = ("DejaVu Sans Mono", ..data.fonts)
// A line may break at this, and unlike a zero-width space it leaves nothing in copied text.
#let joint = h(0.001pt)

#let run((words, style, to)) = {
  let body = if "\u{1f}" in words { words.split("\u{1f}").join(joint) } else { words }
  let (page, y) = places.at(to, default: (1, 0))
  if style == "page" {
    body = str(page)
  } else if style == "code" {
    body = text(font: mono, size: 0.82em, body)
  } else if style == "strong" {
    body = text(weight: "bold", body)
  } else if style == "emph" {
    body = text(style: "italic", body)
  } else if style != "" {
    body = text(fill: ink.at(style), weight: if style == "quiet" { 400 } else { 600 }, body)
  }
  if to == "" { return body }
  body = link((page: page, x: 0pt, y: y * 1pt), text(fill: ink.link, body))
  // A short id does not break at its hyphens.
  if words.len() < 20 and "\u{1f}" not in words { box(body) } else { body }
}
#let written(runs) = runs.map(run).join()
#let bare(runs) = runs.map(x => x.first().replace("\u{1f}", "")).join(default: "")

#let paragraph(it) = {
  let body = written(it.text)
  if it.look == "plain" {
    block(body)
  } else if it.look == "lead" {
    block(sticky: true, above: 1.1em, body)
  } else if it.look == "code" {
    block(width: 100%, fill: ink.shade, inset: 5pt, text(font: mono, size: 7.5pt, body))
  } else if it.look == "quote" {
    block(stroke: (left: 1.5pt + ink.rule), inset: (left: 8pt, y: 2pt), body)
  } else {
    block(width: 100%, stroke: (left: 3pt + ink.bad), fill: rgb("#fdf3f2"), inset: 7pt, body)
  }
}

// Typst hashes all that a new function captures, so one made for each row must not capture the table.
#let cell(runs) = table.cell(breakable: true, written(runs))
#let ruled(it) = {
  set text(size: 9pt)
  set table.cell(breakable: false)
  let rows = it.rows.map(row => row.map(written))
  for number in it.tall { rows.at(number) = it.rows.at(number).map(cell) }
  let header = it.header.map(x => table.cell(fill: ink.shade, text(weight: "bold", written(x))))
  table(
    columns: it.shares.map(x => x * 1fr),
    stroke: (x: none, y: 0.4pt + ink.rule),
    inset: (x: 3pt, y: 4pt),
    ..if header != () { (table.header(..header),) },
    ..rows.flatten(),
  )
}

#let laid(blocks) = for it in blocks {
  if it.type == "paragraph" {
    paragraph(it)
  } else if it.type == "grid" {
    ruled(it)
  } else if it.type == "labelled" and it.is_list {
    let cells = for (mark, entry) in it.entries { (written(mark), laid(entry)) }
    grid(columns: (auto, 1fr), column-gutter: 0.5em, row-gutter: 0.6em, ..cells)
  } else if it.type == "labelled" {
    set text(size: 9pt)
    let cells = for (name, entry) in it.entries { (text(ink.quiet, written(name)), laid(entry)) }
    grid(columns: (3.3cm, 1fr), column-gutter: 0.6em, row-gutter: 0.62em, ..cells)
  } else {
    let title = heading(level: it.level, written(it.title))
    if it.anchor != "" { title = [#title#label(it.anchor)] }
    let body = title + laid(it.blocks)
    if it.is_short { block(breakable: false, above: 1.3em, body) } else { body }
  }
}

#set document(title: "Requirements dossier: " + bare(dossier.project))
#set text(font: data.fonts, size: 10.5pt, hyphenate: false, ligatures: false, overhang: false)
#set par(leading: 0.55em, spacing: 0.8em)
#let footer = written(dossier.footer)
#set page(paper: "a4", margin: (x: 2cm, y: 2.3cm), footer: context {
  set text(size: 8.5pt, fill: ink.quiet)
  let number = [Page #here().page() of #locate(<end>).page()]
  grid(columns: (1fr, auto), column-gutter: 1em, footer, number)
})
#show heading.where(level: 1): set text(size: 19pt)
#show heading.where(level: 1): set block(below: 0.8em)
#show heading.where(level: 2): set text(size: 13.5pt)
#show heading.where(level: 3): set text(size: 10.5pt)
#show heading.where(level: 3): set block(
  width: 100%, above: 1.3em, below: 0.7em, inset: (top: 7pt), stroke: (top: 0.4pt + ink.rule),
)

#v(1.5cm)
#text(size: 15pt, fill: ink.quiet)[Requirements dossier]
#block(above: 1em, below: 2.2em, text(size: 28pt, weight: "bold", written(dossier.project)))
#laid(dossier.cover)

#pagebreak()
#show outline.entry.where(level: 1): set text(weight: "bold")
#show outline.entry.where(level: 1): set block(above: 1em)
#outline(title: "Contents", depth: 2, indent: 1em)

#for (number, chapter) in dossier.chapters.enumerate(start: 1) {
  set page(header: align(right, text(size: 8.5pt, fill: ink.quiet, written(chapter.title))))
  laid((chapter,))
  if number == dossier.chapters.len() [#metadata(none)<end>]
}
