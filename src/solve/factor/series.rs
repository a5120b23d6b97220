//! A power series times factors (1 − x^d)^±1, worked out only as far as it is looked at.
//!
//! Coefficients are kept modulo 2³². A die's true counts are far smaller, so they come out as they are,
//! and a negative one shows as a huge residue. Residues only ever reject: what passes is multiplied back.

use num_bigint::BigUint;

/// One factor, with the product of it and everything beneath it.
#[derive(Default)]
struct Layer {
    step: usize,
    divides: bool,
    coefficients: Vec<u32>,
}

/// A stack of partial products, so that a search can take factors back and keep the work beneath them.
pub(super) struct Series {
    /// The first is the starting polynomial. Those past `top` are kept only for their memory.
    layers: Vec<Layer>,
    top: usize,
    /// Coefficients worked out since this was last taken.
    pub work: usize,
}

impl Series {
    pub(super) fn new(start: Vec<u32>) -> Self {
        Self { layers: vec![Layer { coefficients: start, ..Layer::default() }], top: 0, work: 0 }
    }

    /// Changes the power of the topmost factor, 1 − x^`step`, from `from` to `to`.
    pub(super) fn change_power(&mut self, step: usize, from: i64, to: i64) {
        if from == to {
            return;
        }
        let kept = if from.signum() == to.signum() { from.abs().min(to.abs()) } else { 0 };
        self.top -= (from.abs() - kept) as usize;
        for _ in kept..to.abs() {
            self.top += 1;
            if self.top == self.layers.len() {
                self.layers.push(Layer::default());
            }
            let layer = &mut self.layers[self.top];
            (layer.step, layer.divides) = (step, to < 0);
            layer.coefficients.clear();
        }
    }

    /// The first `length` coefficients.
    pub(super) fn prefix(&mut self, length: usize) -> &[u32] {
        let layers = &mut self.layers[..=self.top];
        let ready = layers.iter().rposition(|layer| layer.coefficients.len() >= length).unwrap_or_else(|| {
            layers[0].coefficients.resize(length, 0);
            0
        });
        for index in ready + 1..layers.len() {
            let (beneath, above) = layers.split_at_mut(index);
            self.work += 16 + (length - above[0].coefficients.len()) / 2;
            above[0].extend(&beneath[index - 1].coefficients[..length]);
        }
        &layers[self.top].coefficients[..length]
    }
}

impl Layer {
    fn extend(&mut self, beneath: &[u32]) {
        let (step, out) = (self.step, &mut self.coefficients);
        // Below x^step the factor changes nothing.
        let start = out.len().max(step).min(beneath.len());
        out.extend_from_slice(&beneath[out.len()..start]);
        if start == beneath.len() {
            return;
        }
        if !self.divides {
            out.extend(
                beneath[start..].iter().zip(&beneath[start - step..]).map(|(here, back)| here.wrapping_sub(*back)),
            );
            return;
        }
        out.extend_from_slice(&beneath[start..]);
        // A block of `step` terms depends only on the block before, so each is one vector loop.
        let mut blocks = out[start - step..].chunks_mut(step);
        let Some(mut before) = blocks.next() else { return };
        for block in blocks {
            block.iter_mut().zip(&*before).for_each(|(here, back)| *here = here.wrapping_add(*back));
            before = block;
        }
    }
}

/// A number modulo 2³².
pub(super) fn residue(number: &BigUint) -> u32 {
    number.iter_u32_digits().next().unwrap_or(0)
}

/// The product of two polynomials, modulo 2³².
pub(super) fn multiply(a: &[u32], b: &[u32]) -> Vec<u32> {
    let mut product = vec![0u32; a.len() + b.len() - 1];
    for (shift, &scale) in a.iter().enumerate().filter(|(_, scale)| **scale != 0) {
        product[shift..].iter_mut().zip(b).for_each(|(sum, term)| *sum = sum.wrapping_add(term.wrapping_mul(scale)));
    }
    product
}
