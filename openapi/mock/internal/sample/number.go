package sample

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// numbers returns numbers worth trying: a small one, then those at the bounds.
func numbers(parts []*tree.Node, variant int) []*tree.Node {
	step, whole := big.NewRat(1, 1), false
	var bounds, steps []*big.Rat
	for _, s := range parts {
		for _, key := range []string{"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"} {
			if bound := fraction(s.Get(key)); bound != nil {
				bounds = append(bounds, bound)
			}
		}
		if by := fraction(s.Get("multipleOf")); by != nil && by.Sign() > 0 {
			step, steps = step.Mul(step, by), append(steps, by)
		}
		whole = whole || s.Get("type").Str() == "integer"
	}
	if whole {
		step.SetInt(new(big.Int).Set(step.Num()))
	}
	var tries []*tree.Node
	for _, near := range append([]*big.Rat{step}, bounds...) {
		ratio := new(big.Rat).Quo(near, step)
		floor := new(big.Int).Div(ratio.Num(), ratio.Denom())
		for _, offset := range []int{variant, variant + 1, -variant, -variant - 1} {
			n := new(big.Rat).SetInt(new(big.Int).Add(floor, big.NewInt(int64(offset))))
			tries = append(tries, decimal(n.Mul(n, step)))
		}
	}
	// A range may be too narrow to hold a whole number.
	for i := 1; i < len(bounds) && steps == nil; i++ {
		n := new(big.Rat).Sub(bounds[i], bounds[0])
		tries = append(tries, decimal(n.Add(bounds[0], n.Quo(n, big.NewRat(int64(variant+2), 1)))), decimal(bounds[i]))
	}
	return tries
}

// fraction reads a number exactly, unless its exponent would make that costly.
func fraction(n *tree.Node) *big.Rat {
	f, err := strconv.ParseFloat(n.Str(), 64)
	if n.Kind() != tree.Number || err != nil {
		return nil
	}
	if f == 0 {
		return new(big.Rat)
	}
	r, _ := new(big.Rat).SetString(n.Str())
	return r
}

func decimal(n *big.Rat) *tree.Node {
	digits, exact := n.FloatPrec()
	if exact {
		return tree.Raw(n.FloatString(digits))
	}
	return tree.Raw(strings.TrimSuffix(strings.TrimRight(n.FloatString(digits+8), "0"), "."))
}
