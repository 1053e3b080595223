"""Many runs: what makes two the same, where they are kept, and the executor that trains them."""
