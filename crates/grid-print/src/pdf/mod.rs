//! Pages as PDF.

mod content;
mod stream;
mod subset;

use pdf_writer::types::NumberingStyle;
use pdf_writer::writers::PageLabel;
use pdf_writer::{Finish, Name, Pdf, Rect, Ref, TextStr};

use self::subset::Subset;
use crate::design::Design;
use crate::drawing::Page;
use crate::error::CharacterError;
use crate::font::Font;

/// The file, and the size of its smallest type.
pub(crate) fn write(
    pages: &[Page],
    design: &Design,
    font: &Font,
) -> Result<(Vec<u8>, f32), CharacterError> {
    let (width, height) = design.sheet.size;
    let mut next_id = Ref::new(1);
    let [catalog, tree, info, font_id, labels] = [(); 5].map(|()| next_id.bump());
    let (mut pdf, mut subset) = (Pdf::new(), Subset::new(font)?);
    let (mut page_ids, mut bookmarks, mut smallest) = (Vec::new(), Vec::new(), f32::INFINITY);

    for page in pages {
        let (id, contents) = (next_id.bump(), next_id.bump());
        stream::add(
            &mut pdf,
            contents,
            &content::paint(page, height, &mut subset, &mut smallest)?,
            |_| {},
        );
        let mut entry = pdf.page(id);
        entry.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        entry.resources().fonts().pair(content::FONT, font_id);
        page_ids.push(id);
        bookmarks.extend(page.bookmark.as_deref().map(|title| (title, id)));
    }
    subset.embed(&mut pdf, font_id, &mut next_id)?;
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.document_info(info).title(TextStr(&design.title));
    // A viewer then shows the numbers that are printed.
    let first = i32::try_from(design.first_page).unwrap_or(i32::MAX);
    pdf.indirect(labels).start::<PageLabel<'_>>().style(NumberingStyle::Arabic).offset(first);
    let outline = write_outline(&mut pdf, &bookmarks, &mut next_id);

    let mut root = pdf.catalog(catalog);
    root.pages(tree).page_labels().nums().insert(0, labels);
    root.pairs(outline.map(|id| (Name(b"Outlines"), id)));
    root.finish();
    Ok((pdf.finish(), smallest))
}

/// Each of the `bookmarks` is a title and its page.
fn write_outline(pdf: &mut Pdf, bookmarks: &[(&str, Ref)], next_id: &mut Ref) -> Option<Ref> {
    let ids: Vec<_> = bookmarks.iter().map(|_| next_id.bump()).collect();
    let (&first, &last, root) = (ids.first()?, ids.last()?, next_id.bump());
    pdf.outline(root).first(first).last(last).count(ids.len() as i32);
    for (nth, &(title, page)) in bookmarks.iter().enumerate() {
        let mut item = pdf.outline_item(ids[nth]);
        item.title(TextStr(title)).parent(root).dest().page(page).fit();
        item.pairs(nth.checked_sub(1).map(|it| (Name(b"Prev"), ids[it])));
        item.pairs(ids.get(nth + 1).map(|&id| (Name(b"Next"), id)));
    }
    Some(root)
}
