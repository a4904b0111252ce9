package prompt_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff/prompt"
)

// Each count is the higher of cl100k_base's and o200k_base's, from internal/dev/tokens/count.js.
func TestEstimateErrsOnTheHighSide(t *testing.T) {
	for text, counted := range map[string]int{
		"": 0,
		"12 +\tif err := store.Save(ctx, order); err != nil {\n13 +\t\treturn fmt.Errorf(\"save order %d: %w\", order.ID, err)\n": 35,
		"[Line 7] +    def total(self, items):\n[Line 8] +        return sum(i.price for i in items)\n":                           29,
		"h1:5GwcLcZd6IqCdrGTTPcoKqbJk8cCWHHsoTHR/uQGZKT29CFcnJEg69qisGbKesQpzxRq9yQO4lBgsaZ8SawcGQ==\n":                           67,
		"1bf4fdcca6c69b16320601b75601e06a8a68d102\n":                                                                              24,
		"0.5772156649, 1.6180339887, 2.7182818284\n":                                                                              23,
		"!function(e,t){for(var n=0;n<e.length;n++)t[n]=e[n]||{}}(a,b);\n":                                                        29,
		"// 提交订单时先检查库存 😀\n":                                                                                                       12,
		"Система проверяет остатки.\n":                                                                                            11,
	} {
		assert.GreaterOrEqual(t, prompt.Estimate(text), counted, text)
		assert.LessOrEqual(t, prompt.Estimate(text), counted*5/2, text)
	}
}
