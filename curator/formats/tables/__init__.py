"""CSV, Excel and Parquet, in and out."""
