use super::*;
use crate::model::{Die, Obstacle, Scale};

fn ordinary(dice: usize, sides: u32) -> Table {
    Table::of(&vec![Die::ordinary(sides); dice]).unwrap()
}

/// The table as percentages, each written by `spell`.
fn percentages(table: &Table, spell: impl Fn(f64) -> String) -> String {
    let size = |ways: &BigUint| ways.to_string().parse::<f64>().unwrap();
    let whole = size(&table.sum().min);
    let rows = table.rows().iter().map(|(total, cell)| format!("{total},{}", spell(100.0 * size(&cell.min) / whole)));
    format!("#,%¶{}", rows.format("¶"))
}

#[test]
fn counts_are_never_rescaled_unless_they_are_relative() {
    assert_read([
        ("2,6.0¶3,12.0¶4,6.0", "ways=4", "2:6 3:12 4:6"),
        ("total,x¶2,25¶3,50¶4,25", "", "2:25 3:50 4:25"),
        ("total,chances out of 100¶2,25¶3,50¶4,25", "", "2:25 3:50 4:25"),
        ("2,6¶3,12¶4,6", "relative=yes", COINS),
        ("2,6¶3,12¶4,6", "relative=yes ways=36", "2:9 3:18 4:9"),
    ]);
}

#[test]
fn proportions_with_no_sides_are_the_smallest_whole_counts() {
    assert_coins(&[
        "total,%¶2,25¶3,50¶4,25",
        "total,%¶2,0.25¶3,0.5¶4,0.25",
        "2,.25¶3,.5¶4,.25",
        "2,9/36¶3,18/36¶4,9/36",
        "total,weight¶2,0.5¶3,1¶4,0.5",
    ]);
    assert_read([("2,33.33%¶3,33.33%¶4,33.33%", "", "2:1 3:1 4:1"), ("total,p¶2,0.5¶3,0.5", "", "2:1 3:1")]);
}

#[test]
fn twelve_digit_exports_give_back_their_counts() {
    for (dice, sides) in [(1, 7), (2, 6), (3, 6), (2, 99), (4, 12), (10, 6), (13, 6)] {
        let table = ordinary(dice, sides);
        let twelve_digits = percentages(&table, |percent| format!("{percent:.11e}"));
        let every_digit = percentages(&table, |percent| percent.to_string());
        assert_read([(&*twelve_digits, "", &*shown(&table)), (&every_digit, "", &shown(&table))]);
    }
}

#[test]
fn anydice_drops_only_zeros_from_its_twelve_digits() {
    let table = ordinary(2, 10);
    let whole_percentages = percentages(&table, |percent| format!("{percent:.0}"));
    assert_read([(&*format!("\"output 1\",11,4.06,2,20¶{whole_percentages}"), "", &*shown(&table))]);
    assert_refused(&[(&whole_percentages, "", "--sides")]);
}

#[test]
fn rough_figures_need_the_sides() {
    let rough = |dice, places: usize| percentages(&ordinary(dice, 6), |percent| format!("{percent:.places$}"));
    assert_refused(&[
        (&rough(3, 0), "", "--sides"),
        (&rough(3, 1), "", "--sides"),
        (&rough(2, 0), "", "--sides"),
        ("2,1/4¶3,?¶4,1/4", "", "--sides"),
        ("total,%¶2,25¶3,50", "", "75.0%|--relative"),
        ("total,ways¶2,1¶3,?¶4,1", "relative=yes ways=4", "line 3|unknown"),
    ]);
    assert_read([
        (&*rough(2, 0), "ways=36", &*shown(&ordinary(2, 6))),
        (&rough(3, 1), "ways=216", &shown(&ordinary(3, 6))),
    ]);
    assert_eq!(shown(&written("2,0.06¶3,0.17¶4,0.77", "").unwrap()[0].exact().unwrap().table), "2:6 3:17 4:77");
}

#[test]
fn a_rounded_figure_stands_for_every_count_that_rounds_to_it() {
    assert_read([
        // 16.5% and 17.5% are 33 and 35 out of 200, and halves go either way.
        ("2,17%¶3,67%¶4,17%", "ways=200", "2:33..35 3:133..135 4:33..35"),
        ("2,17%¶3,66%¶4,17%", "ways=200", "2:34 3:132 4:34"),
        ("total,p¶1,0¶2,0.17¶3,0.33¶4,0.5", "ways=216", "1:0..1 2:36..37 3:71..72 4:107..109"),
        ("2,2.8%¶3,6%¶4,91.7%", "ways=36", "2:1 3:2 4:33"),
        ("2,25%¶3,?¶4,25%", "ways=36", "2:9 3:? 4:9"),
        ("total,%¶2,25¶3,50", "ways=4", "2:1 3:2"),
    ]);
}

#[test]
fn proportions_that_cannot_be_scaled_are_a_misfit() {
    let scale = |text| scaled(text, "ways=4").unwrap().scale;
    let product = BigUint::from(4u8);
    let indivisible = Obstacle::Indivisible { denominator: 3u8.into(), product: product.clone() };
    assert_eq!(scale("2,1/3¶3,1/3¶4,1/3"), Scale::Misfit(indivisible.clone()));
    let like = Written::proportions(ordinary(1, 3));
    assert_eq!(like.scale(Some(&product)).unwrap().scale, Scale::Misfit(indivisible));
    let no_count = Obstacle::NoCountRoundsTo { total: 2, written: "33%".into(), product };
    assert_eq!(scale("2,33%¶3,33%¶4,33%"), Scale::Misfit(no_count));
}

#[test]
fn shares_add_up_to_one_as_written() {
    let shares = scaled("2,33%¶3,33%¶4,33%", "ways=4").unwrap().shares.unwrap();
    assert_eq!(shares.iter().map(|(_, share)| share.to_string()).collect_vec(), ["1/3"; 3]);
    assert_eq!(scaled("2,1¶3,2¶4,1", "").unwrap().shares, None);
}

#[test]
fn cumulative_figures_are_taken_apart() {
    assert_coins(&[
        "#,%¶2,100¶3,75¶4,25",
        "#,%¶2,25¶3,75¶4,100",
        "total,at least¶2,4¶3,3¶4,1",
        "Roll at least,Ways¶2,4¶3,3¶4,1",
        "Roll at least,n¶2,4¶3,3¶4,1",
        "Total or more,Ways¶2,4¶3,3¶4,1",
        "At most,2,3,4¶Ways,1,3,4",
        "Dice,Cumulative¶total,frequency¶2,1¶3,3¶4,4",
        ",Cumulative¶total,frequency¶2,1¶3,3¶4,4",
        "total,Ways or better¶2,4¶3,3¶4,1",
        "total,cf¶2,1¶3,3¶4,4",
        "total,cumulative frequency¶4,4¶3,3¶2,1",
        "total,P(X ≤ x)¶2,1/4¶3,3/4¶4,1",
    ]);
    assert_read([("total,n¶2,1¶3,3¶4,4", "cumulative=at-most", COINS), ("total,n¶2,1¶3,3¶4,4", "", "2:1 3:3 4:4")]);
    assert_refused(&[
        ("total,at least¶2,4¶3,5¶4,1", "", "line 3|cannot rise"),
        ("total,at least¶2,4¶3,3¶4,1", "missing=unknown", "lower totals|--missing unknown"),
        ("total,% at most¶2,25¶3,75", "ways=4", "line 3|100%"),
    ]);
}

#[test]
fn rounded_cumulative_figures_bound_the_running_sum() {
    for text in ["#,%¶2,17¶3,83¶4,100", "#,%¶2,100¶3,83¶4,17"] {
        let table = scaled(text, "ways=216").unwrap().table;
        assert_eq!(shown(&table), "2:36..37 3:142..144 4:36..37");
        let running = table.running_sums().iter().take(2).map(|(total, cell)| format!("{total}:{cell}")).join(" ");
        assert_eq!(running, "2:36..37 3:179..180");
    }
}

#[test]
fn a_sum_row_binds_the_unknown_cells() {
    let text = "total,ways¶2,1¶3,?¶4,1¶Total,9";
    assert_read([(text, "ways=9", "2:1 3:? 4:1")]);
    assert_refused(&[(text, "ways=4", "line 5|as 9|multiply to 4"), (text, "missing=unknown", "line 5|--sides")]);
    assert_eq!(scaled(text, "").unwrap().table.running_sums(), [(4, crate::model::Cell::exactly(9u8))]);
}
