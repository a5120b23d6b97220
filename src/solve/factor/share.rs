//! Peeling dice off a stock of factors, one die at a time.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use super::orders::Orders;
use super::series::{multiply, residue};
use super::split::{Parts, Side, Split, TwinOrder, Watcher};

use crate::budget::{Budget, Meter, Stop};
use crate::model::Die;
use crate::poly::Factors;
use crate::poly::arithmetic::divisors;
use crate::solve::task::Task;
use crate::solve::threads::{Threads, Tier, Walker, count_subtrees, deal, share_out};

/// With fewer ways than this to share the cyclotomic factors, threads cost more than they save.
const WORTH_THREADS: f64 = 50_000.0;
/// Enough branches to keep threads evenly busy, and a progress bar moving, in the longest search.
const MOST_BRANCHES: f64 = 2000.0;

type HandIn<'a> = dyn Fn(&[Die], &mut Meter) -> Result<(), Stop> + Sync + 'a;

/// An irreducible factor that is not cyclotomic.
struct General {
    /// Its coefficients modulo 2³².
    residues: Vec<u32>,
    /// Its value at 1, which is positive since the table has no positive root; capped, as no die has so
    /// many sides.
    value: u32,
}

/// Some of the table's factors.
#[derive(Clone)]
struct Pool {
    content: BigUint,
    /// The copies of each general factor, and of each cyclotomic one.
    general: Vec<i64>,
    cyclotomic: Vec<i64>,
}

/// The table's factors, ready to share.
pub(in crate::solve) struct FactorStock {
    orders: Orders,
    general: Vec<General>,
    all: Pool,
}

impl FactorStock {
    pub(super) fn new(factors: Factors, meter: &mut Meter) -> Result<Self, Stop> {
        let orders = Orders::new(factors.cyclotomic.iter().map(|factor| factor.0), meter)?;
        let copies_of = |order: &usize| {
            factors.cyclotomic.iter().find(|factor| factor.0 == *order).map_or(0, |factor| factor.1.into())
        };
        let all = Pool {
            content: factors.content.magnitude().clone(),
            general: factors.general.iter().map(|factor| factor.1.into()).collect(),
            cyclotomic: orders.orders.iter().map(copies_of).collect(),
        };
        let modulus = BigInt::from(1u64 << 32);
        let general = factors.general.iter().map(|(factor, _)| General {
            residues: factor.coefficients().iter().map(|term| residue(term.mod_floor(&modulus).magnitude())).collect(),
            value: u32::try_from(factor.at_one()).unwrap_or(u32::MAX),
        });
        Ok(Self { orders, general: general.collect(), all })
    }

    pub(super) fn share(&self, task: &Task, threads: Threads, budget: &Budget, hand_in: &HandIn) -> Result<(), Stop> {
        if task.rules.identical {
            return self.root(task, &mut budget.meter())?.map_or(Ok(()), |dice| hand_in(&dice, &mut budget.meter()));
        }
        let walk = |split, walker: &mut Walker, meter: &mut Meter| {
            Peeler { stock: self, task, hand_in, dice: Vec::new(), split, walker }.peel(&self.all, None, meter)
        };
        let shares: f64 = self.all.cyclotomic.iter().map(|&copies| (copies + 1) as f64).product();
        let shares = shares.powi(task.sides.len() as i32 - 1);
        if threads == Threads::One || budget.counts_work() || shares < WORTH_THREADS {
            return share_out(Threads::One, budget, &|walker, meter| walk(0, walker, meter));
        }
        // Every thread walks the tree above the branches, so a small search is cut near its root.
        let wanted = shares.powf(0.25).min(MOST_BRANCHES) as u64;
        let levels = self.orders.orders.len();
        let (mut split, mut branches) = (0, 0);
        while split < levels && branches < wanted {
            split = levels.min(split + 1 + levels / 16);
            branches = count_subtrees(budget, &|walker, meter| walk(split, walker, meter))?;
        }
        deal(0..branches, budget, &|walker, meter| walk(split, walker, meter))
    }

    /// The identical dice whose product is the whole stock, if there are such dice.
    fn root(&self, task: &Task, meter: &mut Meter) -> Result<Option<Vec<Die>>, Stop> {
        let (dice, Ok(&sides)) = (task.sides.len(), task.sides.iter().all_equal_value()) else { return Ok(None) };
        let divided = |copies: &[i64]| {
            copies.iter().map(|copies| (copies % dice as i64 == 0).then(|| copies / dice as i64)).collect()
        };
        let (Some(general), Some(cyclotomic)) = (divided(&self.all.general), divided(&self.all.cyclotomic)) else {
            return Ok(None);
        };
        let pool = Pool { content: self.all.content.nth_root(dice as u32), general, cyclotomic };
        let side = Side::new(self.base(&pool.content, &pool.general, meter)?, task.max_width, sides, sides);
        Ok(side.into_die(&self.orders, &self.orders.powers(&pool.cyclotomic)).map(|die| vec![die; dice]))
    }

    /// The product of a content and some general factors, modulo 2³².
    fn base(&self, content: &BigUint, copies: &[i64], meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let mut product = vec![residue(content)];
        for (factor, &copies) in self.general.iter().zip(copies) {
            for _ in 0..copies {
                meter.spend(product.len().saturating_mul(factor.residues.len()))?;
                product = multiply(&product, &factor.residues);
            }
        }
        Ok(product)
    }

    fn general_degree(&self, copies: &[i64]) -> i64 {
        self.general.iter().zip(copies).map(|(factor, copies)| (factor.residues.len() as i64 - 1) * copies).sum()
    }
}

/// What a die took, in the order in which it was chosen.
#[derive(Clone)]
struct Taken {
    content: u32,
    general: Vec<i64>,
    powers: Vec<i64>,
}

/// One thread's search.
struct Peeler<'a, 'w> {
    stock: &'a FactorStock,
    task: &'a Task<'a>,
    hand_in: &'a HandIn<'a>,
    /// The dice peeled off so far.
    dice: Vec<Die>,
    /// The level of the first die's choices at which threads part.
    split: usize,
    walker: &'a mut Walker<'w>,
}

/// The choices for one die so far. The ties are as in [`TwinOrder`].
#[derive(Clone, Copy)]
struct PartialShare<'a> {
    /// What the value at 1 of its remaining factors must be.
    value: u32,
    previous: Option<&'a Taken>,
    equals: Option<i64>,
}

impl Peeler<'_, '_> {
    /// The sides of the next die and of those after it.
    fn sides_left(&self) -> &[u32] {
        &self.task.sides[self.dice.len()..]
    }

    /// Makes the remaining dice from the pool in every way. `previous` is what the last die took, if it
    /// has the same sides as the next.
    fn peel(&mut self, pool: &Pool, previous: Option<&Taken>, meter: &mut Meter) -> Result<(), Stop> {
        let (sides, dice) = (self.sides_left()[0], self.sides_left().len() as u32);
        let all_equal = self.sides_left().iter().all_equal();
        let most = previous.map_or(self.task.rules.most_alike(sides), |previous| previous.content);
        for content in divisors(sides as usize).into_iter().map(|content| content as u32) {
            let against_average = BigUint::from(content).pow(dice).cmp(&pool.content);
            if content > most || !(&pool.content % content).is_zero() || (all_equal && against_average.is_lt()) {
                continue;
            }
            let partial = PartialShare {
                value: sides / content,
                previous: previous.filter(|previous| previous.content == content),
                equals: (all_equal && against_average.is_eq()).then_some(dice.into()),
            };
            self.choose_general(pool, &mut Taken { content, general: Vec::new(), powers: Vec::new() }, partial, meter)?;
        }
        Ok(())
    }

    fn choose_general(
        &mut self,
        pool: &Pool,
        taken: &mut Taken,
        partial: PartialShare,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.spend(50)?;
        let index = taken.general.len();
        let Some(&available) = pool.general.get(index) else {
            return self.choose_cyclotomic(pool, taken, partial, meter);
        };
        let each = self.stock.general[index].value;
        let values = std::iter::successors(Some(partial.value), |value| (value % each == 0).then(|| value / each));
        let most = partial.previous.map_or(available, |previous| previous.general[index].min(available));
        for (copies, value) in (0..=most).zip(values) {
            taken.general.push(copies);
            let too_wide = self.stock.general_degree(&taken.general) > self.task.max_width as i64;
            if !too_wide && partial.equals.is_none_or(|equals| equals * copies >= available) {
                let previous = partial.previous.filter(|previous| previous.general[index] == copies);
                let equals = partial.equals.filter(|equals| equals * copies == available);
                self.choose_general(pool, taken, PartialShare { value, previous, equals }, meter)?;
            }
            taken.general.pop();
        }
        Ok(())
    }

    fn choose_cyclotomic(
        &mut self,
        pool: &Pool,
        taken: &Taken,
        partial: PartialShare,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (stock, orders, rules) = (self.stock, &self.stock.orders, self.task.rules);
        let Some(prime_powers) = orders.prime_powers(partial.value as usize) else {
            meter.end_case();
            return Ok(());
        };
        let left = Pool {
            content: &pool.content / taken.content,
            general: less(&pool.general, &taken.general),
            ..pool.clone()
        };
        let (sides, later) = (self.sides_left()[0], &self.sides_left()[1..]);

        let (width, rest_width) = (self.task.max_width, self.task.max_width * later.len());
        let whole_degree = orders.degree(&orders.powers(&pool.cyclotomic));
        let least_degree = whole_degree + stock.general_degree(&left.general) - rest_width as i64;
        let degrees = (least_degree.max(0), width as i64 - stock.general_degree(&taken.general));

        let die =
            Side::new(stock.base(&taken.content.into(), &taken.general, meter)?, width, sides, rules.most_alike(sides));
        let rest_sides = later
            .iter()
            .try_fold(1u32, |product, &sides| product.checked_mul(sides).filter(|&product| product < 1 << 31));
        let rest_is_a_die = later.len() == 1;
        let rest = match rest_sides {
            Some(sides) => {
                let max_count = if rest_is_a_die { rules.most_alike(sides) } else { sides };
                Some(Side::new(stock.base(&left.content, &left.general, meter)?, rest_width, sides, max_count))
            }
            None => None,
        };
        let ties =
            TwinOrder { previous: partial.previous.map(|previous| previous.powers.as_slice()), equals: partial.equals };
        let mut split = Split::new(orders, &pool.cyclotomic, &prime_powers, degrees, (die, rest), rest_is_a_die);
        split.run(ties, &mut Onward { peeler: self, left: &left, taken }, meter)
    }
}

/// Carries each split of one die on to the dice after it.
struct Onward<'a, 'b, 'w> {
    peeler: &'a mut Peeler<'b, 'w>,
    /// The pool, less all but the cyclotomic factors of this die.
    left: &'a Pool,
    taken: &'a Taken,
}

impl Watcher for Onward<'_, '_, '_> {
    fn enters(&mut self, level: usize) -> Result<bool, Stop> {
        let Peeler { dice, split, walker, .. } = &mut *self.peeler;
        walker.enters(if dice.is_empty() { Tier::of(level, *split, false) } else { Tier::Below })
    }

    fn found(&mut self, parts: Parts, meter: &mut Meter) -> Result<(), Stop> {
        let peeler = &mut *self.peeler;
        let (before, sides) = (peeler.dice.len(), parts.die.sides());
        peeler.dice.push(parts.die);
        if let Some(last) = parts.last {
            peeler.dice.push(last);
            (peeler.hand_in)(&peeler.dice, meter)?;
        } else {
            let pool = Pool { cyclotomic: less(&self.left.cyclotomic, parts.copies), ..self.left.clone() };
            let taken = Taken { powers: parts.powers.to_vec(), ..self.taken.clone() };
            peeler.peel(&pool, Some(&taken).filter(|_| peeler.sides_left()[0] == sides), meter)?;
        }
        peeler.dice.truncate(before);
        Ok(())
    }
}

fn less(all: &[i64], taken: &[i64]) -> Vec<i64> {
    all.iter().zip(taken).map(|(all, taken)| all - taken).collect()
}
