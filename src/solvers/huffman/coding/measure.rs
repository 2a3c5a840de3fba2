//! Measures of a code that need only its words, and not the tree that made them.

/// Returns the length in bits of a message that holds each symbol as often as its weight says.
pub(crate) fn cost(weights: &[u64], words: &[String]) -> u128 {
    weights
        .iter()
        .zip(words)
        .map(|(&weight, word)| u128::from(weight) * word.len() as u128)
        .sum()
}

/// Returns the word length of a fixed-length code, which is at least one bit.
pub(crate) fn fixed_length(symbols: usize) -> u32 {
    symbols.next_power_of_two().ilog2().max(1)
}

/// Returns the entropy of `weights`, in bits per symbol. If only one weight is above 0, the entropy
/// is 0, a whole bit below the average length.
pub(crate) fn entropy(weights: &[u64]) -> f64 {
    let total = weights.iter().sum::<u64>() as f64;
    let occurring = weights
        .iter()
        .filter(|&&weight| weight > 0)
        .map(|&weight| weight as f64);
    occurring
        .map(|weight| weight / total * libm::log2(total / weight))
        .sum()
}

pub(crate) fn is_prefix_free(words: &[String]) -> bool {
    // In sorted order, a word that is a prefix of any other is a prefix of the next.
    let mut sorted: Vec<&str> = words.iter().map(String::as_str).collect();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| !pair[1].starts_with(pair[0]))
}

/// The sum of 2^-length over the words, exact at any length.
pub(crate) struct KraftSum {
    /// The whole part, and then the binary digits after the point.
    digits: Vec<usize>,
}

impl KraftSum {
    pub(crate) fn of(words: &[String]) -> Self {
        let mut digits = vec![0; words.iter().map(String::len).max().unwrap_or(0) + 1];
        for word in words {
            digits[word.len()] += 1;
        }
        for place in (1..digits.len()).rev() {
            digits[place - 1] += digits[place] / 2;
            digits[place] %= 2;
        }
        Self { digits }
    }

    pub(crate) fn is_one(&self) -> bool {
        self.digits[0] == 1 && self.digits[1..].iter().all(|&digit| digit == 0)
    }

    pub(crate) fn to_f64(&self) -> f64 {
        self.digits
            .iter()
            .rev()
            .fold(0.0, |below, &digit| digit as f64 + below / 2.0)
    }
}
