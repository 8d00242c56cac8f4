"""What all table formats share: loading cells, reading numbers, and telling columns apart."""
