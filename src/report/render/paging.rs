//! Laying running text over printed pages, so that none holds only the last few lines.
//!
//! Text that is a little over a page is set smaller. That rests on estimates, so in any case the close of the text is
//! kept together, and goes on to a new page whole or not at all.

use super::height::height;
use crate::report::document::Block;

/// What A4 and Letter paper both have within a browser's margins, in millimetres.
const WIDTH: f32 = 180.0;
const HEIGHT: f32 = 249.0;
/// The sizes of type to try, in points.
const SIZES: [f32; 9] = [10.5, 10.25, 10.0, 9.75, 9.5, 9.25, 9.0, 8.75, 8.5];
/// The least that goes on to a last page, and the most that one block may add to it.
const CLOSE: f32 = 0.3 * HEIGHT;
const TALLEST: f32 = 0.4 * HEIGHT;
/// A longer list is not for printing, and is not worth measuring.
const MOST_BLOCKS: usize = 1_000;

/// The blocks with their running text made a [`Block::Flow`], or nothing if they are to stay as they are.
pub(super) fn paged(blocks: &[Block]) -> Option<Vec<Block>> {
    if !blocks.iter().any(|block| matches!(block, Block::Page(_))) {
        return flow(blocks);
    }
    let page = |block: &Block| match block {
        Block::Page(body) => flow(body).map_or_else(|| block.clone(), Block::Page),
        _ => block.clone(),
    };
    Some(blocks.iter().map(page).collect())
}

fn flow(blocks: &[Block]) -> Option<Vec<Block>> {
    let is_laid_out = |block: &Block| {
        matches!(block, Block::WorkSpace(_) | Block::Sized(..) | Block::Slip(_) | Block::Picture { .. })
            || matches!(block, Block::Rows { rows, .. } if rows.len() > MOST_BLOCKS)
    };
    if blocks.len() > MOST_BLOCKS || blocks.iter().any(is_laid_out) || height(blocks, SIZES[0], WIDTH) < HEIGHT / 2.0 {
        return None;
    }
    let fits = |points: &f32| height(blocks, *points, WIDTH) <= HEIGHT;
    let points = SIZES.last().filter(|smallest| fits(smallest)).and_then(|_| SIZES.into_iter().find(fits));
    let (mut body, points) = (blocks.to_vec(), points.unwrap_or(SIZES[0]));
    mark_close(&mut body, points, &mut { CLOSE });
    Some(vec![Block::Flow(points, body)])
}

/// Goes back from the end until `wanted` is used up, and marks the place. It fails if that is before these blocks.
fn mark_close(blocks: &mut Vec<Block>, points: f32, wanted: &mut f32) -> bool {
    for place in (0..blocks.len()).rev() {
        let tall = height(&blocks[place..=place], points, WIDTH);
        match &mut blocks[place] {
            Block::Case { body, .. } if tall > *wanted => {
                if mark_close(body, points, wanted) {
                    return true;
                }
            }
            Block::Lines(lines) if tall > TALLEST && lines.len() > 1 => {
                let is_enough =
                    |&start: &usize| height(&[Block::Lines(lines[start..].to_vec())], points, WIDTH) >= *wanted;
                let close = lines.split_off((1..lines.len()).rev().find(is_enough).unwrap_or(1));
                blocks.splice(place + 1..place + 1, [Block::Closing, Block::Lines(close)]);
                return true;
            }
            // A long table or formula has to be left free to break.
            _ if tall > TALLEST => return true,
            _ => *wanted -= tall,
        }
        if *wanted <= 0.0 && place > 0 && may_part(&blocks[place - 1], &blocks[place]) {
            blocks.insert(place, Block::Closing);
            return true;
        }
    }
    false
}

/// A heading stays with what it heads, and a figure with the words that bring it in.
fn may_part(before: &Block, after: &Block) -> bool {
    let is_figure =
        matches!(after, Block::Filling(_) | Block::Formula(_) | Block::Grid(..) | Block::Dice(_) | Block::Sideways(_));
    !matches!(before, Block::Heading(..)) && !(is_figure && matches!(before, Block::Paragraph(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paragraphs(count: usize) -> Vec<Block> {
        vec![Block::Paragraph("One short line.".into()); count]
    }

    /// The type, and the text from the mark on, of blocks that are made to flow.
    fn laid_out(blocks: &[Block]) -> (f32, Vec<Block>) {
        fn close(blocks: &[Block]) -> Option<Vec<Block>> {
            blocks.iter().enumerate().find_map(|(place, block)| match block {
                Block::Closing => Some(blocks[place + 1..].to_vec()),
                Block::Case { body, .. } => Some([close(body)?, blocks[place + 1..].to_vec()].concat()),
                _ => None,
            })
        }
        let flowed = paged(blocks).unwrap();
        let [Block::Flow(points, body)] = flowed.as_slice() else { panic!("{flowed:?}") };
        (*points, close(body).unwrap())
    }

    #[test]
    fn only_text_that_is_a_little_over_a_page_is_set_smaller() {
        // A line with its space is 2 ems, so 34 fill a page.
        let sizes = [30, 36, 60].map(|lines| laid_out(&paragraphs(lines)).0);
        assert!(sizes[0] == 10.5 && sizes[1] < 10.0 && sizes[2] == 10.5, "{sizes:?}");
        assert_eq!(paged(&paragraphs(5)), None);
    }

    #[test]
    fn the_close_is_a_good_part_of_a_page_even_inside_a_case_or_a_run_of_steps() {
        let case = |body| Block::Case { label: "Case".into(), body };
        let steps = Block::Lines(vec!["One step.".into(); 60]);
        for body in [paragraphs(60), vec![case(paragraphs(60))], vec![case(vec![case(vec![steps])])]] {
            let close = laid_out(&[paragraphs(1), body, paragraphs(1)].concat()).1;
            assert!((CLOSE..CLOSE + 10.0).contains(&height(&close, 10.5, WIDTH)), "{close:?}");
        }
    }

    #[test]
    fn a_heading_is_not_left_behind_by_the_close() {
        for lines in 5..15 {
            let heading = Block::Heading(2, "Heading".into());
            let close = laid_out(&[paragraphs(60), vec![heading.clone()], paragraphs(lines)].concat()).1;
            assert!(close.contains(&heading) || close.len() < lines, "{lines}");
        }
    }
}
