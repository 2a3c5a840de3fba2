- flag: --top N
  default: "10"
- flag: --separator C
  default: ","
