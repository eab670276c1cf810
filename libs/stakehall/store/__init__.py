"""What a hall keeps in JetStream: journals, their marks and saved projections, and buckets."""
